package io.safca.probe.worker;

import io.safca.endpoint.Admission;
import io.safca.endpoint.EndpointState;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.state.Wait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a pool's busy workers are now, as a few lines, in the words and the order of an incident. */
public final class WorkerReport {
    private static final int MOST_LINES = 4;

    private WorkerReport() {}

    public static List<String> of(Pool pool) {
        Map<Wait, Long> oldestStarts = new LinkedHashMap<>();
        WaitSampler.groups(pool).forEach(group -> oldestStarts.put(group.place(), group.oldestStart()));
        Admission admission = pool.requests().admission();
        List<String> slow = admission == null
                ? List.of()
                : admission.states(Nanos.now(), /* onlySlow= */ true).stream()
                        .map(EndpointState::name)
                        .toList();
        List<String> lines = new ArrayList<>();
        WaitOrder.causeFirst(List.copyOf(oldestStarts.keySet()), slow).stream()
                .limit(MOST_LINES)
                .forEach(wait -> lines.add(wait.describe() + age(oldestStarts.getOrDefault(wait, 0L))));
        if (oldestStarts.size() > MOST_LINES) {
            lines.add("Other workers are at " + Text.count(oldestStarts.size() - MOST_LINES, "more place"));
        }
        return lines;
    }

    private static String age(long oldestStart) {
        return oldestStart == 0 ? "" : "; the oldest task has run for " + Text.duration(Nanos.now() - oldestStart);
    }
}
