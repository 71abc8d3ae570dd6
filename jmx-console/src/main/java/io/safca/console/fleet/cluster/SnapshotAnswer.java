package io.safca.console.fleet.cluster;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.safca.console.text.Failure;
import io.safca.protocol.state.Snapshot;
import java.util.List;

/** What the Manager's {@code snapshot()} gives: an agent's own, or those of a fleet's nodes. */
sealed interface SnapshotAnswer permits NodeSnapshot, SnapshotAnswer.OfFleet {

    /** Its nodes are agents, however deep the fleets below it go, so that each can still be told from every other. */
    record OfFleet(List<Node> nodes) implements SnapshotAnswer {}

    /** Throws a {@link Failure} that says what is wrong with it. */
    static SnapshotAnswer read(JsonElement value) {
        try {
            if (!(value instanceof JsonPrimitive text
                    && JsonParser.parseString(text.getAsString()) instanceof JsonObject json)) {
                throw new IllegalArgumentException("it is no JSON object");
            }
            AnswerFields document = new AnswerFields(json);
            int format = document.number("format").intValue();
            if (format != Snapshot.FORMAT) {
                throw new IllegalArgumentException("it is of format " + format + ", and this console reads "
                        + Snapshot.FORMAT + "; use one of the node's version");
            }
            if (!json.has("nodes")) {
                return NodeSnapshot.read(document, text.getAsString());
            }
            String fleet = document.text("id");
            return new OfFleet(document.objects("nodes").stream()
                    .map(node -> Node.read(node, fleet))
                    .toList());
        } catch (JsonParseException e) {
            throw new Failure("its snapshot cannot be read: it is no JSON", e);
        } catch (IllegalArgumentException e) {
            throw new Failure("its snapshot cannot be read: " + e.getMessage(), e);
        }
    }
}
