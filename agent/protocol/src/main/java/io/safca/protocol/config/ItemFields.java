package io.safca.protocol.config;

import io.safca.protocol.Choices;
import io.safca.protocol.script.Edit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The keys and values of one item. A complaint about a value says where it stands.
 *
 * @param places the start of a complaint about each key, and under the empty key about the item
 */
record ItemFields(Map<String, List<String>> values, Map<String, String> places) {
    boolean has(String key) {
        return values.containsKey(key);
    }

    <T> T required(String key, Function<String, T> parse) {
        List<String> texts = values.get(key);
        if (texts == null) {
            throw complaint("", key + " is missing or blank");
        }
        if (texts.size() > 1 && !List.of("pools", "children", "do").contains(key)) {
            throw complaint(key, key + " takes one value, not a list");
        }
        try {
            return parse.apply(String.join(";", texts));
        } catch (IllegalArgumentException e) {
            throw complaint(key, String.valueOf(e.getMessage()));
        }
    }

    <T> Optional<T> optional(String key, Function<String, T> parse) {
        return has(key) ? Optional.of(required(key, parse)) : Optional.empty();
    }

    <E extends Enum<E>> E choice(String key, E byDefault) {
        return optional(key, text -> Choices.parse(key, text, byDefault.getDeclaringClass()))
                .orElse(byDefault);
    }

    /** The pool settings among the keys. */
    List<Edit> edits() {
        return Stream.concat(
                        Edit.keys().stream().filter(this::has),
                        values.keySet().stream().filter(Edit.OfLimit::isKey))
                .map(key -> required(key, text -> Edit.parse(key, text)))
                .toList();
    }

    IllegalArgumentException complaint(String key, String cause) {
        return new IllegalArgumentException(places.getOrDefault(key, places.getOrDefault("", "")) + cause);
    }
}
