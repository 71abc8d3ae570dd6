package io.safca.console.fleet.supervise.diagnose;

import io.safca.console.fleet.supervise.observe.Observation;
import java.util.Optional;

/** Notices when the fault may be in the probes or in the supervisor's own network, so that no node is acted on for it. */
public final class ProbeDoubt {
    private boolean probeHasWorked;

    /** Why this round's probes may be wrong about the whole fleet, if they may. */
    public Optional<String> check(Observation seen, VoteCount votes, boolean slaBroken) {
        boolean anyWorks = seen.nodes().stream().anyMatch(node -> node.local().ok());
        probeHasWorked |= anyWorks;
        if (slaBroken && seen.heardTheBalancer()) {
            return Optional.empty();
        }
        if (votes.majoritySilent()) {
            return Optional.of(
                    "most nodes are silent, but nothing shows that users suffer: the fault may be in this network");
        }
        long broken = votes.count(NodeCondition.BROKEN);
        boolean doubtful =
                broken > 0 && !anyWorks && (!probeHasWorked || (seen.heardTheBalancer() && broken == votes.voters()));
        return doubtful
                ? Optional.of("no local request succeeds, but nothing shows that users suffer: check probes.local")
                : Optional.empty();
    }
}
