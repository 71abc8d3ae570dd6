package io.safca.console.fleet.supervise.diagnose;

import static io.safca.console.fleet.supervise.diagnose.NodeCondition.BROKEN;
import static io.safca.console.fleet.supervise.diagnose.NodeCondition.BUSY;
import static io.safca.console.fleet.supervise.diagnose.NodeCondition.HELD_UP;
import static io.safca.console.fleet.supervise.diagnose.NodeCondition.SLOW;
import static io.safca.console.fleet.supervise.diagnose.NodeCondition.STALLED;
import static io.safca.console.fleet.supervise.diagnose.NodeCondition.WELL;

import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.observe.PoolLoad;
import io.safca.console.fleet.supervise.observe.ProbeResult;
import io.safca.console.fleet.supervise.observe.ProbeResult.Result;
import io.safca.protocol.state.Verdict;
import java.util.Optional;

/**
 * From a node's evidence to its condition.
 *
 * <p>The probes alone cannot tell overload from a slow database: either fills the pool, after which local requests wait or are
 * rejected too. The pool can: under overload its tasks take as long as ever, and behind a slow database they do not. Nor do they on a node
 * that has aged, which is told by two signs together: its workers wait for nothing outside it, and the other layer has been seen to be quick.
 *
 * @param slowMillis how long a probe waits
 * @param usualMillis the fleet's usual run time; NaN until it has been seen well
 */
public record NodeDiagnosis(long slowMillis, double usualMillis) {
    /** Tasks drag when they take so many times their usual time. */
    private static final int DRAG = 2;

    /**
     * Judges one node.
     *
     * @param witness whether another node serves well and its agent answers, which shows that the other layers and the network work
     * @param heldUp whether this one was held up in the round before
     * @param slowedByItself what {@link #slowedByItself} last said of it
     */
    public Finding of(Observation.Node node, boolean witness, boolean heldUp, boolean slowedByItself) {
        ProbeResult local = node.local();
        PoolLoad pool = node.pool();
        if (serves(node)) {
            return new Finding(node, WELL, "both requests were served in time");
        }
        // In a queue, the longer request is the first to turn slow, and it is luck which of the two is rejected.
        boolean queued = local.millis() > slowMillis / 2 || node.dependent().result() == Result.REJECTED;
        if (local.ok() && !(queued && (pool == null || pool.full()))) {
            return new Finding(node, HELD_UP, "only the dependent request is bad");
        }
        if (pool != null && pool.full()) {
            Finding full = ofFull(node, pool, witness);
            return full.is(HELD_UP) && pool.waitsWithin() && (witness || slowedByItself)
                    ? new Finding(node, NodeCondition.AGED, full.why() + ", though they wait for no other layer")
                    : full;
        }
        if (local.failed()) {
            return new Finding(node, BROKEN, "the local request fails");
        }
        if (pool != null) {
            return new Finding(node, SLOW, "the local request is bad, although its pool has room");
        }
        if (heldUp) {
            return new Finding(node, HELD_UP, "it was held up, and its agent does not say that this has ended");
        }
        if (local.result() == Result.SLOW && node.suspected() && witness) {
            return new Finding(node, STALLED, "neither the application nor its agent answers");
        }
        return local.result() == Result.SLOW
                ? new Finding(node, SLOW, "the local request is slow")
                : new Finding(node, BUSY, "requests wait or are rejected");
    }

    /**
     * Whether the local request has become slow while the other layer, which is the difference between the two, has not. Empty unless
     * both were served, so the last word on a node that is now swamped is from its way there.
     */
    public Optional<Boolean> slowedByItself(Observation.Node node) {
        long local = node.local().millis();
        return serves(node)
                ? Optional.of(local > usualMillis && node.dependent().millis() - local < DRAG * usualMillis)
                : Optional.empty();
    }

    public static boolean serves(Observation.Node node) {
        return node.local().ok() && node.dependent().ok();
    }

    private Finding ofFull(Observation.Node node, PoolLoad pool, boolean witness) {
        if (pool.deadlocked()) {
            return new Finding(node, STALLED, "all of its pool's tasks are in or behind a deadlock");
        }
        if (pool.faulty() && witness) {
            return new Finding(node, STALLED, "its pool is stuck, while another node serves well");
        }
        if (pool.verdict().equals(Verdict.CPU_BOUND.name())) {
            return new Finding(node, SLOW, "its pool lacks CPU");
        }
        if (pool.verdict().equals(Verdict.DOWNSTREAM.name())) {
            return new Finding(node, HELD_UP, "its pool is full, and more threads completed no more");
        }
        double pace = pool.paceMillis();
        String tasks = Double.isInfinite(pace) ? "no task ends" : "tasks take " + Math.round(pace) + " ms";
        String usual = Double.isNaN(usualMillis) ? "" : " (usually " + Math.round(usualMillis) + " ms)";
        boolean drags = pace > (Double.isNaN(usualMillis) ? slowMillis : DRAG * usualMillis);
        return new Finding(node, drags ? HELD_UP : BUSY, "its pool is full, and " + tasks + usual);
    }
}
