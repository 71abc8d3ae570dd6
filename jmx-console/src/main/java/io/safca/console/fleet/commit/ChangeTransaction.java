package io.safca.console.fleet.commit;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One change, and where it stands on each node. Each step asks its nodes at once. A node that goes missing is asked no more. */
final class ChangeTransaction {
    private static final Gson GSON = new Gson();

    final String id;

    private final Fleet fleet;
    private final Map<Member, Vote> votes = new LinkedHashMap<>();

    private record Step(CommitPhase phase, List<String> lines, List<String> pools) {}

    ChangeTransaction(Fleet fleet, String id, List<Member> nodes) {
        this.fleet = fleet;
        this.id = id;
        nodes.forEach(node -> votes.put(node, new Vote(node, CommitPhase.NONE, List.of(), List.of(), "")));
    }

    List<Vote> votes() {
        return List.copyOf(votes.values());
    }

    Vote of(Member node) {
        return Objects.requireNonNull(votes.get(node));
    }

    List<Member> in(CommitPhase... phases) {
        return votes.values().stream()
                .filter(vote -> List.of(phases).contains(vote.phase()))
                .map(Vote::member)
                .toList();
    }

    boolean any(CommitPhase phase) {
        return !in(phase).isEmpty();
    }

    void missing(Member node, String why) {
        votes.put(node, of(node).troubled(CommitPhase.UNKNOWN, why));
    }

    /** The hold outlasts the wait for the slowest node. To prepare again renews it, and shows whether a canary still has the change. */
    void prepare(Proposal proposal, @Nullable Member canary) {
        step(
                in(CommitPhase.NONE, CommitPhase.PREPARED, CommitPhase.COMMITTED),
                "prepare",
                node -> List.of(
                        id,
                        proposal.script(),
                        proposal.pinSeconds(),
                        votes.size(),
                        node.equals(canary),
                        hold().toMillis(),
                        proposal.who(),
                        proposal.why()));
    }

    Duration hold() {
        Duration longest = Duration.ofMinutes(5);
        return Collections.min(List.of(fleet.timeouts().answer().multipliedBy(3).dividedBy(2), longest));
    }

    void commit(List<Member> nodes) {
        step(nodes, "commit", node -> List.of(id));
    }

    void settle() {
        step(in(CommitPhase.COMMITTED), "settle", node -> List.of(id));
    }

    void abort(String why) {
        step(in(CommitPhase.PREPARED, CommitPhase.COMMITTED), "abort", node -> List.of(id, why));
    }

    /** Asks where the change stands, and returns the records of the nodes that have one. */
    Map<Member, NodeRecord> read() {
        List<Member> present = new ArrayList<>(votes.keySet());
        present.removeIf(node -> of(node).phase() == CommitPhase.UNKNOWN);
        Map<Member, NodeRecord> records = new HashMap<>();
        for (NodeReply<List<NodeRecord>> reply : NodeRecord.read(fleet, present)) {
            Member node = reply.member();
            if (reply instanceof NodeReply.Answered<List<NodeRecord>> answered) {
                answered.value().stream().filter(each -> each.id().equals(id)).forEach(each -> records.put(node, each));
                NodeRecord found = records.get(node);
                votes.put(node, of(node).in(found == null ? CommitPhase.NONE : found.phase()));
            } else {
                missing(node, reply.why());
            }
        }
        return records;
    }

    private void step(List<Member> nodes, String operation, Function<Member, List<Object>> arguments) {
        for (NodeReply<Step> reply : fleet.ask(
                nodes,
                node -> JolokiaRequest.exec(Fleet.MBEAN, operation, arguments.apply(node)),
                json -> GSON.fromJson(json, Step.class))) {
            votes.put(reply.member(), after(of(reply.member()), reply));
        }
    }

    private static Vote after(Vote vote, NodeReply<Step> reply) {
        if (reply instanceof NodeReply.Refused<Step> refused) {
            return vote.troubled(vote.phase(), refused.notFound() ? Fleet.NO_MBEAN : refused.why());
        }
        return reply.answer()
                .map(step -> step.lines.isEmpty() || step.phase == CommitPhase.ABORTED
                        ? vote.in(step.phase)
                        : new Vote(vote.member(), step.phase, step.lines, step.pools, vote.problem()))
                .orElseGet(() -> vote.troubled(CommitPhase.UNKNOWN, reply.why()));
    }
}
