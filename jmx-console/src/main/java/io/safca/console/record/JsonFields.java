package io.safca.console.record;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.util.function.Predicate;

/** The fields of a JSON object. One that is missing or of the wrong type is a {@link JsonParseException} that names it. */
record JsonFields(JsonObject json) {
    static JsonFields of(JsonElement element) {
        if (element instanceof JsonObject object) {
            return new JsonFields(object);
        }
        throw new JsonParseException("an object was expected");
    }

    String text(String key) {
        return primitive(key, JsonPrimitive::isString, "text").getAsString();
    }

    boolean flag(String key) {
        return primitive(key, JsonPrimitive::isBoolean, "true or false").getAsBoolean();
    }

    long whole(String key) {
        return primitive(key, value -> value.isNumber() && value.getAsDouble() % 1 == 0, "a whole number")
                .getAsLong();
    }

    int count(String key) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, whole(key)));
    }

    /** Null stands for no measurement, as 0 does. */
    double measure(String key) {
        return json.has(key) && json.get(key).isJsonNull()
                ? 0
                : primitive(
                                key,
                                value -> value.isNumber()
                                        && value.getAsDouble() >= 0
                                        && Double.isFinite(value.getAsDouble()),
                                "a number of zero or more")
                        .getAsDouble();
    }

    JsonArray array(String key) {
        if (json.get(key) instanceof JsonArray array) {
            return array;
        }
        throw new JsonParseException("'" + key + "' must be an array");
    }

    private JsonPrimitive primitive(String key, Predicate<JsonPrimitive> valid, String expected) {
        if (json.get(key) instanceof JsonPrimitive value && valid.test(value)) {
            return value;
        }
        throw new JsonParseException("'" + key + (json.has(key) ? "' must be " + expected : "' is missing"));
    }
}
