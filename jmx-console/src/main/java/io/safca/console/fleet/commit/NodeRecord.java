package io.safca.console.fleet.commit;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import java.util.List;

/**
 * What a node keeps of a change, as the attribute {@code Changes} of its Fleet MBean has it.
 *
 * @param nodes how many take part
 * @param canary whether this node is changed ahead of the others
 * @param holdMillis how long it stays prepared
 */
record NodeRecord(String id, CommitPhase phase, String script, String who, int nodes, boolean canary, long holdMillis) {
    private static final Gson GSON = new Gson();

    /** A node with no such MBean has taken part in nothing. */
    static List<NodeReply<List<NodeRecord>>> read(Fleet fleet, List<Member> nodes) {
        JolokiaRequest changes = JolokiaRequest.read(Fleet.MBEAN, "Changes");
        return fleet.ask(nodes, node -> changes, json -> List.of(GSON.fromJson(json, NodeRecord[].class))).stream()
                .map(reply -> reply instanceof NodeReply.Refused<?> refused && refused.notFound()
                        ? new NodeReply.Answered<>(reply.member(), List.<NodeRecord>of())
                        : reply)
                .toList();
    }
}
