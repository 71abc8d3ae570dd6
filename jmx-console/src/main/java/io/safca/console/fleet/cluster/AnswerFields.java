package io.safca.console.fleet.cluster;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** An object in a node's answer. A field that is absent or of another type throws an exception that names it. */
record AnswerFields(JsonObject json) {
    private static final Gson GSON = new Gson();

    String text(String key) {
        return primitive(key, "text", JsonPrimitive::isString).getAsString();
    }

    Number number(String key) {
        return primitive(key, "number", it -> it.isNumber() && Double.isFinite(it.getAsDouble()))
                .getAsNumber();
    }

    boolean flag(String key) {
        return primitive(key, "flag", JsonPrimitive::isBoolean).getAsBoolean();
    }

    AnswerFields object(String key) {
        return new AnswerFields(field(key, "object", JsonElement::isJsonObject).getAsJsonObject());
    }

    List<AnswerFields> objects(String key) {
        return list(key, JsonElement::isJsonObject).stream()
                .map(each -> new AnswerFields(each.getAsJsonObject()))
                .toList();
    }

    /** An earlier release's node has no such field, and so none. */
    <T> List<T> records(String key, Class<T> type) {
        try {
            return !json.has(key)
                    ? List.of()
                    : objects(key).stream()
                            .map(each -> GSON.fromJson(each.json, type))
                            .toList();
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("its '" + key + "' are malformed", e);
        }
    }

    List<String> texts(String key) {
        return list(key, JsonElement::isJsonPrimitive).stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    private List<JsonElement> list(String key, Predicate<JsonElement> item) {
        return field(
                        key,
                        "list",
                        it -> it instanceof JsonArray array
                                && array.asList().stream().allMatch(item))
                .getAsJsonArray()
                .asList();
    }

    private JsonElement primitive(String key, String kind, Predicate<JsonPrimitive> fits) {
        return field(key, kind, it -> it instanceof JsonPrimitive value && fits.test(value));
    }

    private JsonElement field(String key, String kind, Predicate<JsonElement> fits) {
        JsonElement value = json.get(key);
        if (value == null || !fits.test(value)) {
            throw new IllegalArgumentException("it has no " + kind + " '" + key + "'");
        }
        return value;
    }

    static JsonArray array(Collection<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }

    /** As the console prints an MBean: the name, then the attributes in order. */
    static JsonObject named(String name, JsonObject attributes) {
        JsonObject json = new JsonObject();
        json.addProperty("name", name);
        Map<String, JsonElement> sorted = new TreeMap<>(attributes.asMap());
        sorted.remove("name");
        sorted.forEach(json::add);
        return json;
    }
}
