package io.safca.probe.worker;

import io.safca.call.OutboundCalls.Calls;
import io.safca.pool.Pool;
import io.safca.protocol.state.Wait;
import io.safca.thread.ThreadFacts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a pool's busy workers are. Taking stacks stops the JVM, so of many workers it takes only some. It first sorts them by what can be
 * told with no stack, so that the few who hold up the rest are not missed. It is not for the loop.
 */
public final class WaitSampler {
    private static final int MOST_STACKS = 64;
    private static final int MOST_STRATA = 16;

    private WaitSampler() {}

    /** Workers in one place, and when the oldest of their tasks began; 0 if that is not known. */
    public record Group(Wait place, long oldestStart) {}

    private record Stratum(
            String endpoint, Thread.State state, boolean executes, boolean awaitsConnection, boolean holdsConnection) {
        static Stratum of(BusyWorker worker) {
            Calls calls = worker.calls();
            return new Stratum(
                    worker.endpoint(),
                    ThreadFacts.state(worker.thread()),
                    calls.statement() != null,
                    calls.awaitedSource() != null,
                    calls.holdsConnection());
        }
    }

    /** @param weight how many workers it stands for */
    private record Chosen(BusyWorker worker, Calls calls, int weight) {}

    /** The largest first. */
    public static List<Wait> sample(Pool pool) {
        return groups(pool).stream().map(Group::place).toList();
    }

    /** The largest first. */
    public static List<Group> groups(Pool pool) {
        List<Chosen> chosen = choose(BusyWorker.allIn(pool));
        List<Stack> stacks = chosen.isEmpty()
                ? List.of()
                : Stack.of(chosen.stream().map(each -> each.worker.thread()).toList());
        IdentityHashMap<Thread, BusyWorker> after = new IdentityHashMap<>();
        BusyWorker.allIn(pool).forEach(worker -> after.put(worker.thread(), worker));
        List<@Nullable Calls> calls = new ArrayList<>();
        chosen.forEach(each -> calls.add(callsThroughout(each, after.get(each.worker.thread()))));
        WaitClassifier classifier = new WaitClassifier(calls);
        Map<Wait, Group> groups = new LinkedHashMap<>();
        for (int i = 0; i < chosen.size(); i++) {
            Chosen each = chosen.get(i);
            Calls steady = calls.get(i);
            if (steady != null && stacks.get(i).isInTask()) {
                Wait place = classifier.classify(each.worker, stacks.get(i), steady);
                groups.merge(
                        place, new Group(place.withWorkers(each.weight), each.worker.startedAt()), WaitSampler::join);
            }
        }
        return groups.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.place.workers()))
                .toList();
    }

    /** A stack belongs to the endpoint and the calls that were there both before it was taken and after. Null if that cannot be told. */
    private static @Nullable Calls callsThroughout(Chosen before, @Nullable BusyWorker after) {
        return after != null && after.endpoint().equals(before.worker.endpoint())
                ? before.calls.throughout(after.calls())
                : null;
    }

    private static List<Chosen> choose(List<BusyWorker> busy) {
        Collection<List<BusyWorker>> strata =
                busy.stream().collect(Collectors.groupingBy(Stratum::of)).values();
        List<Chosen> chosen = new ArrayList<>();
        strata.stream()
                .sorted(Comparator.comparingInt(stratum -> -stratum.size()))
                .limit(busy.size() <= MOST_STACKS ? MOST_STACKS : MOST_STRATA)
                .forEach(stratum -> {
                    stratum.sort(Comparator.comparingLong(BusyWorker::startedAt));
                    int all = stratum.size();
                    int taken = Math.min(all, Math.max(2, MOST_STACKS * all / busy.size()));
                    for (int i = 0; i < taken; i++) {
                        BusyWorker worker = stratum.get(i * all / taken);
                        chosen.add(new Chosen(worker, worker.calls(), (i + 1) * all / taken - i * all / taken));
                    }
                });
        return chosen;
    }

    private static Group join(Group one, Group other) {
        long oldest = one.oldestStart == 0 || other.oldestStart == 0
                ? Math.max(one.oldestStart, other.oldestStart)
                : Math.min(one.oldestStart, other.oldestStart);
        return new Group(one.place.withWorkers(one.place.workers() + other.place.workers()), oldest);
    }
}
