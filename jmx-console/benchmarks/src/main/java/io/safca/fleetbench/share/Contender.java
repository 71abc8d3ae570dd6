package io.safca.fleetbench.share;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to run the nodes.
 *
 * @param sizes of the pool of each node
 * @param budget the options of {@code fleet budget}; null if it does not run
 * @param adapts whether it needs time to settle
 */
record Contender(
        String name,
        List<Integer> sizes,
        String agentOptions,
        @Nullable List<String> budget,
        boolean adapts) {
    static Contender fixed(int nodes, int threads) {
        return new Contender(
                "fixed, " + threads + " each", Collections.nCopies(nodes, threads), "mode=observe", null, false);
    }

    static List<Contender> adaptive(List<Integer> sizes, int knee) {
        return List.of(
                new Contender("auto, each alone", sizes, "policy=auto", null, true),
                new Contender("tcc, each alone", sizes, "policy=tcc", null, true),
                new Contender("auto, budget told the knee", sizes, "policy=auto", List.of("--threads=" + knee), true),
                new Contender("auto, budget exploring", sizes, "policy=auto", List.of(), true),
                new Contender("tcc, budget exploring, turns", sizes, "policy=tcc", List.of(), true));
    }
}
