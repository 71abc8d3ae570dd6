package io.safca.console.fleet.commit;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.protocol.mbean.FleetAttribute;
import io.safca.protocol.mbean.FleetMXBean;
import io.safca.protocol.mbean.FleetMXBean.ChangeData;
import io.safca.protocol.mbean.FleetMXBean.StepData;
import io.safca.protocol.mbean.MBeanType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One change, and where it stands on each node. Each step asks its nodes at once. A node that goes missing is asked no more. */
final class ChangeTransaction {
    private static final Gson GSON = new Gson();

    final String id;

    private final Fleet fleet;
    private final Map<Member, Vote> votes = new LinkedHashMap<>();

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
                (node, mbean) -> mbean.prepare(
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
        step(nodes, (node, mbean) -> mbean.commit(id));
    }

    void settle() {
        step(in(CommitPhase.COMMITTED), (node, mbean) -> mbean.settle(id));
    }

    void abort(String why) {
        step(in(CommitPhase.PREPARED, CommitPhase.COMMITTED), (node, mbean) -> mbean.abort(id, why));
    }

    /** Asks where the change stands, and returns the records of the nodes that have one. */
    Map<Member, ChangeData> read() {
        List<Member> present = new ArrayList<>(votes.keySet());
        present.removeIf(node -> of(node).phase() == CommitPhase.UNKNOWN);
        Map<Member, ChangeData> records = new HashMap<>();
        for (NodeReply<List<ChangeData>> reply : readChanges(fleet, present)) {
            Member node = reply.member();
            if (reply instanceof NodeReply.Answered<List<ChangeData>> answered) {
                answered.value().stream().filter(each -> each.id().equals(id)).forEach(each -> records.put(node, each));
                ChangeData found = records.get(node);
                votes.put(node, of(node).in(found == null ? CommitPhase.NONE : CommitPhase.of(found)));
            } else {
                missing(node, reply.why());
            }
        }
        return records;
    }

    private void step(List<Member> nodes, BiConsumer<Member, FleetMXBean> call) {
        for (NodeReply<StepData> reply : fleet.ask(
                nodes,
                node -> JolokiaRequest.fleet(mbean -> call.accept(node, mbean)),
                json -> GSON.fromJson(json, StepData.class))) {
            votes.put(reply.member(), after(of(reply.member()), reply));
        }
    }

    /** What each node keeps of the latest changes. A node with no such MBean has taken part in nothing. */
    static List<NodeReply<List<ChangeData>>> readChanges(Fleet fleet, List<Member> nodes) {
        JolokiaRequest changes = JolokiaRequest.read(MBeanType.FLEET.objectName(), FleetAttribute.CHANGES);
        return fleet.ask(nodes, node -> changes, json -> List.of(GSON.fromJson(json, ChangeData[].class))).stream()
                .map(reply -> reply instanceof NodeReply.Refused<?> refused && refused.notFound()
                        ? new NodeReply.Answered<>(reply.member(), List.<ChangeData>of())
                        : reply)
                .toList();
    }

    private static Vote after(Vote vote, CommitPhase phase, StepData step) {
        return step.lines().isEmpty() || phase == CommitPhase.ABORTED
                ? vote.in(phase)
                : new Vote(vote.member(), phase, step.lines(), step.pools(), vote.problem());
    }

    private static Vote after(Vote vote, NodeReply<StepData> reply) {
        if (reply instanceof NodeReply.Refused<StepData> refused) {
            return vote.troubled(vote.phase(), refused.notFound() ? Fleet.NO_MBEAN : refused.why());
        }
        return reply.answer()
                .map(step -> after(vote, CommitPhase.valueOf(step.phase()), step))
                .orElseGet(() -> vote.troubled(CommitPhase.UNKNOWN, reply.why()));
    }
}
