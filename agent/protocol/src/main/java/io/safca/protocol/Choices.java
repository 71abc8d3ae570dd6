package io.safca.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Choices as people type them: any letter case, and {@code HS/HA} or {@code safca_q} too. */
public final class Choices {
    private Choices() {}

    public static <E extends Enum<E>> E parse(String what, String text, Class<E> type) {
        List<String> labels = new ArrayList<>();
        for (E choice : type.getEnumConstants()) {
            labels.add(label(choice));
        }
        return type.getEnumConstants()[labels.indexOf(parse(what, text, labels))];
    }

    /** Returns the one of {@code valid} that the text names. */
    public static String parse(String what, String text, List<String> valid) {
        for (String choice : valid) {
            if (bare(choice).equals(bare(text))) {
                return choice;
            }
        }
        throw new IllegalArgumentException(Spelling.notOneOf(what, text, valid));
    }

    public static String label(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String bare(String text) {
        return text.strip()
                .toLowerCase(Locale.ROOT)
                .replace("/", "")
                .replace("-", "")
                .replace("_", "");
    }
}
