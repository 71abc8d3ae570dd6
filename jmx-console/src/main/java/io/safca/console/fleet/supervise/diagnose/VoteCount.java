package io.safca.console.fleet.supervise.diagnose;

import io.safca.console.fleet.supervise.observe.ProbeResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A round's vote. Nodes that are excused have none. */
public record VoteCount(List<Finding> findings, @Nullable ProbeResult application) {
    public long voters() {
        return findings.size() - count(NodeCondition.EXCUSED);
    }

    public long count(NodeCondition condition) {
        return findings.stream().filter(finding -> finding.is(condition)).count();
    }

    public long forAdding() {
        return count(NodeCondition.BUSY) + count(NodeCondition.SLOW);
    }

    public boolean applicationErrs() {
        return application != null && !application.ok();
    }

    /** The application probe votes for adding on any error. It cannot outvote nodes that see another layer at fault. */
    public boolean majorityForAdding() {
        int extra = applicationErrs() ? 1 : 0;
        return forAdding() > count(NodeCondition.HELD_UP) && 2 * (forAdding() + extra) > voters() + extra;
    }

    public boolean majorityHeldUp() {
        return 2 * count(NodeCondition.HELD_UP) > voters();
    }

    /** While some node serves, another that refuses connections is down, and not cut off. */
    boolean majoritySilent() {
        boolean anyWell = count(NodeCondition.WELL) > 0;
        long silent = findings.stream()
                .filter(finding -> !finding.is(NodeCondition.EXCUSED) && finding.silent())
                .filter(finding -> !(anyWell && finding.node().local().result() == ProbeResult.Result.REFUSED))
                .count();
        return 2 * silent > voters();
    }

    /** Whether it is one of the few with its trouble, while some other node shows that a node can do better. */
    public boolean inMinority(Finding finding) {
        long alike = finding.is(NodeCondition.SLOW) ? forAdding() : count(NodeCondition.HELD_UP);
        return (finding.is(NodeCondition.SLOW) || finding.is(NodeCondition.HELD_UP))
                && 2 * alike <= voters()
                && count(NodeCondition.WELL) + count(NodeCondition.BUSY) > 0;
    }

    public boolean allWell() {
        return !findings.isEmpty() && count(NodeCondition.WELL) == findings.size();
    }

    public String share(long votes) {
        return votes + " of " + voters() + " nodes";
    }
}
