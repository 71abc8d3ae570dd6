package io.safca.protocol.definition;

import io.safca.protocol.Choices;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.script.Glob;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A declared probe: a basic one that reads an MBean, or a composite.
 *
 * @param children ids of probes, and globs of pools
 * @param filter the one parameter that it passes on; null for all
 */
public record ProbeDefinition(
        Key key,
        @Nullable Attribute attribute,
        List<Glob> children,
        Aggregator aggregator,
        @Nullable String filter,
        Schedule schedule,
        Map<String, List<String>> source)
        implements Definition {

    /** The ids of the basic probes that every JVM has. */
    public static final List<String> RESOURCES = List.of("cpu", "memory", "gc");

    public static final String ROOT = "jvm";

    /** The parameters that are not a pool's. */
    public static final List<String> PARAMETERS = List.of(
            "value",
            "availabilityPercent",
            "cpuPercent",
            "cpuSeconds",
            "cores",
            "heapPercent",
            "heapUsedBytes",
            "heapMaxBytes",
            "gcMillis",
            "gcCount");

    /** An MBean's numeric attribute, or with a dot in {@code path} an item of a composite one. */
    public record Attribute(String mbean, String path) {}

    /** How a composite makes its values of its children's. */
    public enum Aggregator {
        /** Many of one type: pools as if they were one, and the mean of other like values. */
        MERGE,
        /** One per type: each child's values apart. */
        EACH,
        MEAN,
        MAX,
        SUM,
        /** Whether each child is started, and the share that are. */
        LAST_STATE,
        /** Started only if all its children are. */
        PATH_STATE;

        @Override
        public String toString() {
            return Choices.label(this);
        }
    }

    /** When a probe renews its values. */
    public sealed interface Schedule {
        /** Whenever it is read. */
        record Live() implements Schedule {
            @Override
            public String toString() {
                return "live";
            }
        }

        /** On a timer. */
        record Timer(long period) implements Schedule {
            @Override
            public String toString() {
                return period % Nanos.SECOND == 0 ? period / Nanos.SECOND + "s" : period / Nanos.MILLI + "ms";
            }
        }

        /** After that many events below it. */
        record Events(int count) implements Schedule {
            @Override
            public String toString() {
                return Text.count(count, "event");
            }
        }
    }
}
