package io.safca.protocol.script;

import io.safca.protocol.Spaces;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The reconfiguration script: {@code GLOB:key=value}, separated by semicolons or line breaks. */
public final class Script {
    private static final int LONGEST = 64 * 1024;

    /** A line break next to a colon or an equals sign is inside a statement. */
    private static final Pattern SEPARATOR = Pattern.compile(";|(?<![:=\\h\\v])\\h*+\\v[\\h\\v]*+(?![:=])");

    private Script() {}

    public static List<Change> parse(String script) {
        return parse(script, /* ofRule= */ false);
    }

    /** A rule's script may also have {@link Change#EVENTS_POOL} for a glob. */
    public static List<Change> parse(String script, boolean ofRule) {
        return split(script).stream()
                .map(text -> change(Statement.parse(text), ofRule))
                .toList();
    }

    /** For a client, which leaves the keys and the values for the agent to judge. */
    public static List<Statement> statements(String script) {
        return split(script).stream().map(Statement::parse).toList();
    }

    private static List<String> split(String script) {
        if (script.length() > LONGEST) {
            throw new IllegalArgumentException(
                    "the script has " + script.length() + " characters; the limit is " + LONGEST);
        }
        List<String> texts = Stream.of(SEPARATOR.split(script, -1))
                .map(Spaces::strip)
                .filter(text -> !text.isEmpty())
                .toList();
        if (texts.isEmpty()) {
            throw new IllegalArgumentException("the script is empty; write " + Statement.FORM);
        }
        return texts;
    }

    private static Change change(Statement statement, boolean ofRule) {
        Edit edit = Edit.parse(statement.key(), statement.value());
        String target = statement.target();
        return ofRule && target.equalsIgnoreCase(Change.EVENTS_POOL)
                ? new Change(new Glob(Change.EVENTS_POOL), edit, Change.Aim.TRIGGERED)
                : new Change(Glob.parse("glob", target), edit, Change.Aim.WRITTEN);
    }
}
