package io.safca.console.supervise;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A round's vote. Nodes that are excused have none. */
record Tally(List<Finding> findings, @Nullable Check application) {
    long voters() {
        return findings.size() - count(Condition.EXCUSED);
    }

    long count(Condition condition) {
        return findings.stream().filter(finding -> finding.is(condition)).count();
    }

    long forAdding() {
        return count(Condition.BUSY) + count(Condition.SLOW);
    }

    boolean applicationErrs() {
        return application != null && !application.ok();
    }

    /** The application probe votes for adding on any error. It cannot outvote nodes that see another layer at fault. */
    boolean majorityForAdding() {
        int extra = applicationErrs() ? 1 : 0;
        return forAdding() > count(Condition.HELD_UP) && 2 * (forAdding() + extra) > voters() + extra;
    }

    boolean majorityHeldUp() {
        return 2 * count(Condition.HELD_UP) > voters();
    }

    /** While some node serves, another that refuses connections is down, and not cut off. */
    boolean majoritySilent() {
        boolean anyWell = count(Condition.WELL) > 0;
        long silent = findings.stream()
                .filter(finding -> !finding.is(Condition.EXCUSED) && finding.silent())
                .filter(finding -> !(anyWell && finding.node().local().result() == Check.Result.REFUSED))
                .count();
        return 2 * silent > voters();
    }

    /** Whether it is one of the few with its trouble, while some other node shows that a node can do better. */
    boolean inMinority(Finding finding) {
        long alike = finding.is(Condition.SLOW) ? forAdding() : count(Condition.HELD_UP);
        return (finding.is(Condition.SLOW) || finding.is(Condition.HELD_UP))
                && 2 * alike <= voters()
                && count(Condition.WELL) + count(Condition.BUSY) > 0;
    }

    boolean allWell() {
        return !findings.isEmpty() && count(Condition.WELL) == findings.size();
    }

    String share(long votes) {
        return votes + " of " + voters() + " nodes";
    }
}
