package io.safca.console.text;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes text from the application safe for a terminal: whatever could steer it is written as a JSON escape. */
public final class Printable {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\n -~]");
    private static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create();

    private Printable() {}

    public static String line(String text) {
        return escape(CONTROL, text);
    }

    /** In ASCII, so that it means the same in every locale. */
    public static String json(JsonElement json) {
        return escape(BEYOND_ASCII, GSON.toJson(json));
    }

    /** Like {@link #json}, on one line. */
    public static String jsonLine(JsonElement json) {
        return escape(BEYOND_ASCII, json.toString());
    }

    private static String escape(Pattern unsafe, String text) {
        return unsafe.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group().chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining())));
    }
}
