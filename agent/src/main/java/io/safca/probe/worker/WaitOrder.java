package io.safca.probe.worker;

import io.safca.protocol.state.Wait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Puts the places where workers were in the order in which they explain the trouble. */
public final class WaitOrder {
    private WaitOrder() {}

    /**
     * A proven deadlock comes first, and then the slow endpoints, since long polls may outnumber them. Where the largest group only waits
     * for connections, those who hold them come before it.
     *
     * @param waits the largest first
     */
    public static List<Wait> causeFirst(List<Wait> waits, Collection<String> slowEndpoints) {
        List<Wait> ordered = new ArrayList<>(waits);
        ordered.sort(Comparator.comparing((Wait wait) -> wait.kind() != Wait.Kind.DEADLOCK)
                .thenComparing(wait -> wait.kind() != Wait.Kind.OWN_TASK)
                .thenComparing(wait -> !slowEndpoints.contains(wait.endpoint())));
        if (!ordered.isEmpty() && ordered.get(0).kind() == Wait.Kind.CONNECTION_POOL) {
            waits.stream().filter(Wait::holdsConnection).findFirst().ifPresent(holders -> {
                ordered.remove(holders);
                ordered.add(0, holders);
            });
        }
        return ordered;
    }
}
