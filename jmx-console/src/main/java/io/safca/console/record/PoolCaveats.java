package io.safca.console.record;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Why a real pool may not do as its model does, which takes each task to run as long whatever the pool's size. */
public final class PoolCaveats {
    /** By kind and by verdict. */
    private static final Map<String, String> CAVEATS = Map.of(
            "CPU_BOUND",
            "It was short of CPU. More threads do not help then, whatever the model says.",
            "DOWNSTREAM",
            "Extra threads did not raise its completions. Look at what its tasks wait for first.",
            "FAULTY",
            "It had stuck workers. No size mends that: see `safca explain`.",
            "SERIAL",
            "It is serial: the application may rely on its order, and the agent never lends to it.",
            "ORDINARY",
            "The application may rest on its size, as on a partner's limit. Find that out before you raise it.",
            "GUARDED",
            "Its limit looks deliberate. Find out what it protects before you raise it.",
            "NOT_LENDABLE",
            "It may not serve one queue in order, as the model does, and the agent cannot lend to it.");

    private PoolCaveats() {}

    public static List<String> of(PoolHistory pool) {
        return pool.samples().stream()
                .flatMap(sample -> Stream.of(sample.kind(), sample.verdict()))
                .distinct()
                .map(CAVEATS::get)
                .filter(Objects::nonNull)
                .toList();
    }
}
