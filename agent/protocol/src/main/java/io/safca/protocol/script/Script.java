package io.safca.protocol.script;

import io.safca.protocol.Spaces;
import io.safca.protocol.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The reconfiguration script: {@code GLOB:key=value}, separated by semicolons or line breaks. */
public final class Script {
    private static final int LONGEST = 64 * 1024;
    private static final String FORM = "GLOB:key=value, such as orders:architecture=dtc";

    /** A line break next to a colon or an equals sign is inside a statement. */
    private static final Pattern SEPARATOR = Pattern.compile(";|(?<![:=\\h\\v])\\h*+\\v[\\h\\v]*+(?![:=])");

    private Script() {}

    public static List<Change> parse(String script) {
        return parse(script, /* ofRule= */ false);
    }

    /** A rule's script may also have {@link Change#EVENTS_POOL} for a glob. */
    public static List<Change> parse(String script, boolean ofRule) {
        if (script.length() > LONGEST) {
            throw new IllegalArgumentException(
                    "the script has " + script.length() + " characters; the limit is " + LONGEST);
        }
        List<Change> changes = new ArrayList<>();
        for (String statement : SEPARATOR.split(script, -1)) {
            String bare = Spaces.strip(statement);
            if (!bare.isEmpty()) {
                changes.add(statement(bare, ofRule));
            }
        }
        if (changes.isEmpty()) {
            throw new IllegalArgumentException("the script is empty; write " + FORM);
        }
        return changes;
    }

    private static Change statement(String statement, boolean ofRule) {
        int colon = statement.indexOf(':');
        int equals = statement.indexOf('=', colon + 1);
        if (colon < 1 || equals < 0) {
            throw new IllegalArgumentException(Text.quote(statement) + " is not " + FORM);
        }
        Edit edit = Edit.parse(
                Spaces.strip(statement.substring(colon + 1, equals)), Spaces.strip(statement.substring(equals + 1)));
        String target = Spaces.strip(statement.substring(0, colon));
        return ofRule && target.equalsIgnoreCase(Change.EVENTS_POOL)
                ? new Change(new Glob(Change.EVENTS_POOL), edit, Change.Aim.TRIGGERED)
                : new Change(Glob.parse("glob", target), edit, Change.Aim.WRITTEN);
    }
}
