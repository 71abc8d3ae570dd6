package io.safca.model;

import java.util.Locale;
import java.util.StringJoiner;

/** Enum constants as people type them: any letter case, and {@code HS/HA} or {@code safca_q} too. */
public final class Choices {
    private Choices() {}

    public static <E extends Enum<E>> E parse(String what, String text, Class<E> type) {
        StringJoiner valid = new StringJoiner(", ");
        for (E choice : type.getEnumConstants()) {
            if (bare(choice.name()).equals(bare(text))) {
                return choice;
            }
            valid.add(label(choice));
        }
        throw new IllegalArgumentException(what + " " + Text.quote(text) + " is not one of " + valid);
    }

    public static String label(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String bare(String text) {
        return text.strip()
                .toLowerCase(Locale.ROOT)
                .replace("/", "")
                .replace("-", "")
                .replace("_", "");
    }
}
