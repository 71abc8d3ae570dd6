package io.safca.protocol;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spaces that come with text pasted from a web page or a chat. They look like U+0020, but YAML takes them for letters. */
public final class Spaces {
    private static final String ODD = "[\\p{Zs}\\uFEFF\\u200B&&[^ ]]";
    private static final Pattern BLANK = Pattern.compile("\\s|" + ODD);

    /** In the indentation, or next to the punctuation of a mapping or a list, and before any comment. */
    private static final Pattern IN_SYNTAX =
            Pattern.compile("^(?: *|[^#]*?(?:[-:,\\[\\]{}]|, |(?=.[:#])))(" + ODD + ")");

    private static final Pattern BEFORE_COMMENT = Pattern.compile("^[^#]*?(" + ODD + ")");

    private Spaces() {}

    public static String strip(String text) {
        int start = 0;
        while (start < text.length() && isBlank(text.charAt(start))) {
            start++;
        }
        return stripTrailing(text.substring(start));
    }

    public static String stripTrailing(String text) {
        int end = text.length();
        while (end > 0 && isBlank(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(0, end);
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || BLANK.matcher(String.valueOf(c)).matches();
    }

    /** Names the first such space that stands where YAML needs a plain one. */
    public static Optional<String> complaint(String yaml) {
        List<String> lines = yaml.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Matcher found = IN_SYNTAX.matcher(lines.get(i));
            if (found.find()) {
                int space = found.group(1).charAt(0);
                String before = lines.get(i).substring(0, found.start(1)).strip();
                return Optional.of(
                        "line %d: %s is a %s (U+%04X), which YAML does not take for a space; type a plain one"
                                .formatted(
                                        i + 1,
                                        before.isEmpty() ? "in the indentation" : "after " + Text.quote(before),
                                        Character.getName(space).toLowerCase(Locale.ROOT),
                                        space));
            }
        }
        return Optional.empty();
    }

    /** The end of a complaint about the text, which names the first such space; empty if it has none. */
    public static String hint(String yaml) {
        List<String> lines = yaml.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Matcher found = BEFORE_COMMENT.matcher(lines.get(i));
            if (found.find()) {
                int space = found.group(1).charAt(0);
                return "; line %d has a %s (U+%04X) in column %d, which YAML does not take for a space"
                        .formatted(i + 1, Character.getName(space).toLowerCase(Locale.ROOT), space, found.end());
            }
        }
        return "";
    }
}
