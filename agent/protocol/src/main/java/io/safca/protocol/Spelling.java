package io.safca.protocol;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The end of a complaint; empty if no valid word is near. */
    public static String hint(String typed, Collection<String> valid) {
        String bare = typed.strip().toLowerCase(Locale.ROOT);
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, 1 + bare.length() / 4));
        Function<String, Integer> from = word -> distance.apply(bare, word.toLowerCase(Locale.ROOT));
        return valid.stream()
                .filter(word -> from.apply(word) >= 0)
                .min(Comparator.comparing(from))
                .map(word -> "; did you mean " + word + "?")
                .orElse("");
    }

    /** The whole complaint about a word that is none of a few. */
    public static String notOneOf(String what, String typed, Collection<String> valid) {
        return what + " " + Text.quote(typed) + " is not one of " + String.join(", ", valid) + hint(typed, valid);
    }
}
