package io.safca.console.fleet.supervise;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spaces that come with text pasted from a web page or a chat. They look like U+0020, but YAML takes them for letters. */
final class Spaces {
    private static final String ODD = "[\\p{Zs}\\uFEFF\\u200B&&[^ ]]";
    private static final Pattern BEFORE_COMMENT = Pattern.compile("^[^#]*?(" + ODD + ")");
    private static final Pattern AT_AN_END = Pattern.compile("^" + ODD + "++|(?<!" + ODD + ")" + ODD + "++$");

    private Spaces() {}

    static String strip(String text) {
        return AT_AN_END.matcher(text.strip()).replaceAll("").strip();
    }

    /** The end of a complaint about the text, which names the first such space; empty if it has none. */
    static String hint(String yaml) {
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
