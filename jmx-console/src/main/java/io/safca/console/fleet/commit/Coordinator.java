package io.safca.console.fleet.commit;

import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.commit.ChangeResult.Result;
import io.safca.protocol.mbean.FleetMXBean.ChangeData;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a change on every node or on none, and ends those that a dead console has left. One serves one command. */
public final class Coordinator {
    private final Fleet fleet;
    private final Consumer<String> tell;

    /** As they were at the start, so that all steps speak to the same ones. */
    private final List<Member> nodes;

    /** Those that did not answer {@link #recover}, and why. */
    private final Map<Member, String> missing = new LinkedHashMap<>();

    public Coordinator(Fleet fleet, Consumer<String> tell) {
        this.fleet = fleet;
        this.tell = tell;
        this.nodes = fleet.members();
    }

    public List<Member> nodes() {
        return nodes;
    }

    public Map<Member, String> missing() {
        return missing;
    }

    /** Ends each change that is open on some node. */
    public List<ChangeResult> recover() {
        Map<String, ChangeData> open = new LinkedHashMap<>();
        for (NodeReply<List<ChangeData>> reply : ChangeTransaction.readChanges(fleet, nodes)) {
            reply.answer()
                    .ifPresentOrElse(
                            records -> records.stream()
                                    .filter(each -> CommitPhase.of(each).isOpen())
                                    .forEach(each -> open.put(each.id(), each)),
                            () -> missing.put(reply.member(), reply.why()));
        }
        return open.values().stream()
                .map(change -> new TerminationProtocol(transaction(change.id()), change.script(), tell).reach())
                .toList();
    }

    /** After {@link #recover}. With a node missing, no other is held up by a change that cannot be made. */
    public ChangeResult change(Proposal proposal, @Nullable Canary canary) {
        ChangeTransaction transaction = transaction(UUID.randomUUID().toString());
        TerminationProtocol termination = new TerminationProtocol(transaction, proposal.script(), tell);
        Member first = canary == null ? null : canary.node();
        if (missing.isEmpty()) {
            transaction.prepare(proposal, first);
        }
        String objection = objection(transaction, CommitPhase.PREPARED);
        if (objection != null) {
            return termination.undo(objection);
        }
        if (canary != null) {
            objection = tryOn(canary, transaction, proposal);
            if (objection == null) {
                transaction.prepare(proposal, null); // Or the canary could go back by itself, after others had settled.
                objection = objection(transaction, CommitPhase.PREPARED, CommitPhase.COMMITTED);
            }
            if (objection != null) {
                ChangeResult undone = termination.undo(objection);
                return transaction.of(canary.node()).phase() == CommitPhase.UNKNOWN
                        ? new ChangeResult(
                                transaction.id,
                                proposal.script(),
                                Result.UNFINISHED,
                                objection + ": run `safca fleet recover` when it is back",
                                transaction.votes())
                        : undone;
            }
        }
        transaction.commit(transaction.in(CommitPhase.PREPARED));
        return transaction.in(CommitPhase.COMMITTED).size() == nodes.size()
                ? termination.settle()
                : termination.reach();
    }

    /** Returns why the rest are not to follow; null if they are. They stay prepared meanwhile. */
    private @Nullable String tryOn(Canary canary, ChangeTransaction transaction, Proposal proposal) {
        Member node = canary.node();
        Supplier<@Nullable String> renew = () -> {
            CommitPhase before = transaction.of(node).phase();
            transaction.prepare(proposal, node);
            CommitPhase now = transaction.of(node).phase();
            return before == CommitPhase.COMMITTED && (now == CommitPhase.PREPARED || now == CommitPhase.ABORTED)
                    ? "it was undone or lost on the canary " + node.name()
                    : objection(transaction, CommitPhase.PREPARED, CommitPhase.COMMITTED);
        };
        Supplier<@Nullable String> commit = () -> {
            transaction.commit(List.of(node));
            return objection(transaction, CommitPhase.PREPARED, CommitPhase.COMMITTED);
        };
        // It has its own ballot, since it runs beside this thread. No node but the canary commits while it is in place.
        Thread undo = new Thread(() -> {
            ChangeTransaction last = transaction(transaction.id);
            last.read();
            last.abort("its console was stopped");
        });
        Runtime.getRuntime().addShutdownHook(undo);
        try {
            return canary.judge(
                    fleet, transaction.of(node).pools(), transaction.hold().dividedBy(4), renew, commit, tell);
        } finally {
            Runtime.getRuntime().removeShutdownHook(undo); // It throws once the hook has started.
        }
    }

    private static @Nullable String objection(ChangeTransaction transaction, CommitPhase... wanted) {
        List<Vote> votes = transaction.votes();
        return votes.stream()
                .filter(vote -> !vote.problem().isEmpty())
                .findFirst()
                .map(vote ->
                        vote.member().name() + (vote.phase() == CommitPhase.UNKNOWN ? " is missing" : " refused it"))
                .orElse(transaction.in(wanted).size() == votes.size() ? null : "it expired or was undone on a node");
    }

    private ChangeTransaction transaction(String id) {
        ChangeTransaction transaction = new ChangeTransaction(fleet, id, nodes);
        missing.forEach(transaction::missing);
        return transaction;
    }
}
