package io.safca.console.fleet.commit;

import io.safca.console.connection.Pause;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.commit.ChangeResult.Result;
import io.safca.protocol.mbean.FleetMXBean.ChangeData;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings a change to its end from what the nodes say alone, so that any console can, and two at once agree.
 *
 * <ul>
 *   <li>Settled anywhere: every node had committed, so it stays.
 *   <li>Aborted anywhere: that node will never commit, so no console can settle it, and it is taken back.
 *   <li>Committed on a node other than the canary: its console had decided, so the rest commit, and then all settle.
 *   <li>Only prepared: its console may be alive. One that is not lets the holds expire, which aborts them.
 * </ul>
 *
 * A node that does not answer may be in any phase, so nothing is taken back on the guess that it has not committed.
 */
final class TerminationProtocol {
    private static final Duration POLL = Duration.ofMillis(200);

    private final ChangeTransaction transaction;
    private final String script;
    private final Consumer<String> tell;

    /** The least that each prepared node's hold has had left. */
    private final Map<Member, Long> holds = new HashMap<>();

    /** Nodes are not read at one instant, so a record that is lacking counts only when it is seen to be twice. */
    private boolean seenShort;

    TerminationProtocol(ChangeTransaction transaction, String script, Consumer<String> tell) {
        this.transaction = transaction;
        this.script = script;
        this.tell = tell;
    }

    ChangeResult reach() {
        for (boolean first = true; ; first = false) {
            ChangeResult ending = advance(transaction.read());
            if (ending != null) {
                return ending;
            }
            if (!first) {
                Pause.of(POLL);
            }
        }
    }

    /** For a console that knows that not every node can come to commit. */
    ChangeResult undo(String why) {
        transaction.abort(why);
        return transaction.any(CommitPhase.COMMITTED)
                ? ending(Result.UNFINISHED, why + ", but a node could not take it back")
                : ending(Result.UNCHANGED, why);
    }

    /** Null if the nodes are to be read again. */
    private @Nullable ChangeResult advance(Map<Member, ChangeData> records) {
        if (transaction.any(CommitPhase.SETTLED)) {
            return settle();
        }
        if (transaction.any(CommitPhase.ABORTED) || (records.isEmpty() && !transaction.any(CommitPhase.UNKNOWN))) {
            ChangeResult undone = undo("it was refused or had expired on a node");
            return transaction.any(CommitPhase.UNKNOWN) ? unheard() : undone;
        }
        boolean decided = records.values().stream()
                .anyMatch(each -> CommitPhase.of(each) == CommitPhase.COMMITTED && !each.canary());
        if (transaction.any(CommitPhase.PREPARED)) {
            if (decided) {
                transaction.commit(transaction.in(CommitPhase.PREPARED));
                return null;
            }
            return renewed(records) ? ending(Result.UNFINISHED, "another console is at work on it") : null;
        }
        if (decided && records.values().stream().allMatch(each -> each.nodes() <= records.size())) {
            return settle();
        }
        if (transaction.any(CommitPhase.UNKNOWN)) {
            return unheard();
        }
        if (!seenShort) {
            seenShort = true;
            return null;
        }
        return undo(
                decided ? "a node has lost it in a restart, or is no longer listed" : "its canary was never judged");
    }

    ChangeResult settle() {
        transaction.settle();
        if (transaction.any(CommitPhase.ABORTED)) {
            return transaction.any(CommitPhase.SETTLED)
                    ? ending(Result.UNFINISHED, "it is final on some nodes, but another had taken it back")
                    : undo("another console had taken it back");
        }
        // Until one node has settled, the loss of any node would make a recovery take the change back.
        return transaction.any(CommitPhase.SETTLED)
                ? ending(Result.CHANGED, "")
                : ending(
                        Result.UNFINISHED,
                        "no node has confirmed that it is final: run `safca fleet recover`, and if that finds nothing open, it is in force");
    }

    private boolean renewed(Map<Member, ChangeData> records) {
        if (holds.isEmpty()) {
            long longest = records.values().stream()
                    .mapToLong(ChangeData::holdMillis)
                    .max()
                    .orElse(0);
            tell.accept("'" + script + "' is prepared: waiting up to " + Math.round(Math.ceil(longest / 1000.0))
                    + " s for it to end or expire");
        }
        boolean renewed = false;
        for (Map.Entry<Member, ChangeData> each : records.entrySet()) {
            long left = each.getValue().holdMillis();
            Long before = holds.put(each.getKey(), left);
            renewed |= before != null && before > 0 && left > before;
        }
        return renewed;
    }

    private ChangeResult unheard() {
        return ending(
                Result.UNFINISHED,
                "a node does not answer: run `safca fleet recover` when it is back, or off the list");
    }

    private ChangeResult ending(Result result, String why) {
        return new ChangeResult(transaction.id, script, result, why, transaction.votes());
    }
}
