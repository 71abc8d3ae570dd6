package io.safca.benchmarks.fleet.share;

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
record NodeSetup(
        String name,
        List<Integer> sizes,
        String agentOptions,
        @Nullable List<String> budget,
        boolean adapts) {
    static NodeSetup fixed(int nodes, int threads) {
        return new NodeSetup(
                "fixed, " + threads + " each", Collections.nCopies(nodes, threads), "mode=observe", null, false);
    }

    static List<NodeSetup> adaptive(List<Integer> sizes, int knee) {
        return List.of(
                new NodeSetup("auto, each alone", sizes, "policy=auto", null, true),
                new NodeSetup("tcc, each alone", sizes, "policy=tcc", null, true),
                new NodeSetup("auto, budget told the knee", sizes, "policy=auto", List.of("--threads=" + knee), true),
                new NodeSetup("auto, budget exploring", sizes, "policy=auto", List.of(), true),
                new NodeSetup("tcc, budget exploring, turns", sizes, "policy=tcc", List.of(), true));
    }
}
