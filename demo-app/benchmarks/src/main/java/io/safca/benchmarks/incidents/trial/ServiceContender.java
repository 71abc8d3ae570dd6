package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A way to get the same service through an incident. */
public enum ServiceContender {
    BARE,
    TENFOLD,
    VIRTUAL,
    NETFLIX,
    RESILIENCE4J,
    SENTINEL,
    AGENT,
    AGENT_REFUSE,
    AGENT_REFUSE_VIRTUAL;

    private static final String VIRTUAL_THREADS = "-Dspring.threads.virtual.enabled=true";
    private static final String REFUSE = "deadline=1s,late=refuse";

    public boolean runsOn(Platform platform) {
        return (this != VIRTUAL && this != AGENT_REFUSE_VIRTUAL) || platform.feature() >= 21;
    }

    List<String> flags(IncidentRow row, MeasuredJvm jvm) {
        String profile = "-Dspring.profiles.active=" + this;
        return switch (this) {
            case BARE -> List.of();
            case TENFOLD -> List.of("-Dserver.tomcat.threads.max=500");
            case VIRTUAL -> List.of(VIRTUAL_THREADS);
            case NETFLIX, SENTINEL -> List.of(profile);
            case RESILIENCE4J ->
                Stream.concat(
                                Stream.of(profile),
                                row.bulkheads().entrySet().stream()
                                        .map(size -> "-Dbulkhead." + size.getKey() + "=" + size.getValue()))
                        .toList();
            case AGENT -> List.of(jvm.agentFlag(""));
            case AGENT_REFUSE -> List.of(jvm.agentFlag(REFUSE));
            case AGENT_REFUSE_VIRTUAL -> List.of(jvm.agentFlag(REFUSE), VIRTUAL_THREADS);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
