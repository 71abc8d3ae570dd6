package io.safca.console.record;

import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Why a real pool may not do as its model does, which takes each task to run as long whatever the pool's size. */
public final class PoolCaveats {
    /** By kind and by verdict. */
    private static final Map<String, String> CAVEATS = Map.of(
            Verdict.CPU_BOUND.name(),
            "It was short of CPU. More threads do not help then, whatever the model says.",
            Verdict.DOWNSTREAM.name(),
            "Extra threads did not raise its completions. Look at what its tasks wait for first.",
            Verdict.FAULTY.name(),
            "It had stuck workers. No size mends that: see `safca explain`.",
            Kind.SERIAL.name(),
            "It is serial: the application may rely on its order, and the agent never lends to it.",
            Kind.ORDINARY.name(),
            "The application may rest on its size, as on a partner's limit. Find that out before you raise it.",
            Kind.GUARDED.name(),
            "Its limit looks deliberate. Find out what it protects before you raise it.",
            Kind.NOT_LENDABLE.name(),
            "It may not serve one queue in order, as the model does, and the agent cannot lend to it.");

    private PoolCaveats() {}

    /** Those that hold whatever the load. */
    public static List<String> ofKind(PoolHistory pool) {
        return Stream.ofNullable(CAVEATS.get(pool.last().kind())).toList();
    }

    public static List<String> of(PoolHistory pool) {
        return pool.samples().stream()
                .flatMap(sample -> Stream.of(sample.kind(), sample.verdict()))
                .distinct()
                .map(CAVEATS::get)
                .filter(Objects::nonNull)
                .toList();
    }
}
