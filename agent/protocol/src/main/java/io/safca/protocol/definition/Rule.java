package io.safca.protocol.definition;

import io.safca.protocol.Choices;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Glob;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event, a condition and what to do.
 *
 * @param match a glob of pools or a domain; null for every pool
 * @param needsPool whether it makes sense only of an event that has a pool
 * @param priority of the rules for one event, the highest goes first
 * @param coolDown how long it rests for a pool after it has acted
 */
public record Rule(
        Key key,
        Occasion on,
        @Nullable Glob match,
        boolean needsPool,
        Condition condition,
        List<Action> actions,
        Processing processing,
        Execution execution,
        Activity activity,
        int priority,
        long coolDown,
        Map<String, List<String>> source)
        implements Definition {

    /** The kinds of event. Only a task has a beginning and an end; any other is both at once. */
    public enum Occasion {
        TASK,
        REJECTION,
        SAMPLE,
        VERDICT,
        RECONFIGURATION,
        POOL_CREATED,
        POOL_ENDED,
        GC,
        MEMORY;

        public boolean hasPool() {
            return this != GC && this != MEMORY;
        }

        @Override
        public String toString() {
            return Choices.label(this);
        }
    }

    /** How many events one firing is for. */
    public enum Processing {
        INSTANCE,
        /** A firing absorbs the pool's events until its condition has been evaluated. */
        SET
    }

    /** When the condition is evaluated, and when the action runs. */
    public enum Execution {
        /** Both at the beginning. */
        IMMEDIATE,
        /** Both at the end. */
        DEFERRED,
        /** The condition at the beginning, the action at the end. */
        DELAYED
    }

    /** On which thread. */
    public enum Activity {
        SAME,
        SEPARATE
    }

    /** What a rule does. */
    public sealed interface Action {
        /** Commits a script. */
        record Reconfigure(List<Change> script) implements Action {}

        /** Writes a line to the log. */
        record Log(String text) implements Action {}

        /** Adds an event, which JMX listeners get as a notification. */
        record Notify(String text) implements Action {}

        /** Saves a thread dump. */
        record Dump() implements Action {}

        /** Posts the event as JSON. */
        record Webhook(URI url) implements Action {
            public static String shown(URI url) {
                return url.getScheme() + "://" + url.getRawAuthority() + "/...";
            }
        }
    }
}
