package io.safca.console.fleet.cluster;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JVM of a cluster.
 *
 * @param address its URL; one on loopback is followed by the host of the fleet that reached it, if that is another machine
 * @param run the id in its latest snapshot; empty if it has never answered
 * @param via the ids of the fleets that passed it on
 * @param snapshot null while it is missing
 * @param problem why it is missing; empty if it is not
 */
record Node(
        String name,
        String zone,
        String address,
        String run,
        List<String> via,
        @Nullable NodeSnapshot snapshot,
        String problem) {

    boolean missing() {
        return snapshot == null;
    }

    Stream<NodeSnapshot> answer() {
        return Stream.ofNullable(snapshot);
    }

    Node missingBecause(String why) {
        return new Node(name, zone, address, run, via, null, why);
    }

    Node listedAs(String otherName, String otherZone, String otherAddress) {
        return new Node(otherName, otherZone, otherAddress, run, via, snapshot, problem);
    }

    static Node read(AnswerFields node, String fleet) {
        AnswerFields agent = node.json().has("snapshot") ? node.object("snapshot") : null;
        return new Node(
                node.text("name"),
                node.text("zone"),
                node.text("address"),
                node.text("run"),
                Stream.concat(node.texts("via").stream(), Stream.of(fleet)).toList(),
                agent == null ? null : NodeSnapshot.read(agent, agent.json().toString()),
                node.text("problem"));
    }

    void write(JsonWriter out) throws IOException {
        out.beginObject();
        out.name("name").value(name).name("zone").value(zone).name("address").value(address);
        out.name("run").value(run).name("via").jsonValue(AnswerFields.array(via).toString());
        out.name("problem").value(problem);
        if (snapshot != null) {
            out.name("snapshot").jsonValue(snapshot.document());
        }
        out.endObject();
    }
}
