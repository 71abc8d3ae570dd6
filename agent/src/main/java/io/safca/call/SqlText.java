package io.safca.call;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the literals and comments out of a statement of any dialect. It keeps only what it knows to be a word or an operator, and stops
 * where dialects disagree on how a string ends. Text in double quotes goes too, since MySQL takes it for a string.
 */
public final class SqlText {
    private static final int LONGEST = 200;

    /** Any other statement, such as one that sets a password, may have a secret as a bare word. */
    private static final Set<String> DATA_STATEMENTS =
            Set.of("select", "insert", "update", "delete", "merge", "with", "call", "lock", "replace", "upsert");

    private static final Pattern TOKEN = Pattern.compile(
            "(?<space>\\s+|--[^\\n]*|/\\*(?:(?!/\\*).)*?\\*/)"
                    + "|(?<literal>(?i:[nexb])?(?:'[^'\\\\]*')++|(?:\"[^\"\\\\]*\")++|\\.?\\d[\\w.]*|(?i:true|false)\\b|\\$\\d+|\\?)"
                    + "|(?<word>[\\p{L}_][\\p{L}\\p{N}_$]*+(?!')|`[^`]*`)"
                    + "|(?<operator>(?!/[*/])[-+*/%=<>!|&^~(){}\\[\\],.:@])",
            Pattern.DOTALL);

    private static final Pattern LIST = Pattern.compile("\\?(?: ?, ?\\?)++");

    private SqlText() {}

    public static String withoutLiterals(String sql) {
        StringBuilder text = new StringBuilder();
        Matcher token = TOKEN.matcher(sql);
        int at = 0;
        int words = 0;
        int mostWords = Integer.MAX_VALUE;
        while (at < sql.length()
                && words < mostWords
                && token.region(at, sql.length()).lookingAt()) {
            at = token.end();
            if (token.group("space") != null) {
                text.append(text.isEmpty() || text.charAt(text.length() - 1) == ' ' ? "" : " ");
            } else if (token.group("literal") != null) {
                text.append('?');
            } else {
                text.append(token.group());
            }
            if (token.group("word") != null && words++ == 0) {
                mostWords = DATA_STATEMENTS.contains(token.group().toLowerCase(Locale.ROOT)) ? mostWords : 2;
            }
        }
        String kept = LIST.matcher(text).replaceAll("?, ...").strip();
        boolean whole = sql.substring(at).matches("[\\s;]*+") && kept.length() <= LONGEST;
        return whole ? kept : kept.substring(0, Math.min(LONGEST, kept.length())) + " ...";
    }
}
