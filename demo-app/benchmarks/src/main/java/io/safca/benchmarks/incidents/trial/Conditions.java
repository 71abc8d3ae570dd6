package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.jvm.Platform;
import java.time.Duration;
import java.util.stream.Stream;

/** What runs must share to stand in one table. */
public record Conditions(
        Platform platform,
        String postgres,
        int heapMegabytes,
        long warmUpSeconds,
        long calmSeconds,
        long incidentSeconds,
        long recoverySeconds) {
    Duration lengthOf(Stage stage) {
        return Duration.ofSeconds(
                switch (stage) {
                    case WARM_UP -> warmUpSeconds;
                    case CALM -> calmSeconds;
                    case INCIDENT -> incidentSeconds;
                    case RECOVERY -> recoverySeconds;
                });
    }

    /** Counted from the start of the load. */
    Duration startOf(Stage stage) {
        return Stream.of(Stage.values())
                .takeWhile(earlier -> earlier != stage)
                .map(this::lengthOf)
                .reduce(Duration.ZERO, Duration::plus);
    }
}
