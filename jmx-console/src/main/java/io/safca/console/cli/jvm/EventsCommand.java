package io.safca.console.cli.jvm;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "events",
        description = "List the latest decisions and changes, with who made them and why.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca events 4242", "  safca events 4242 --pool orders --since 120"})
public final class EventsCommand extends AgentCommand {
    private static final List<String> FIELDS =
            List.of("sequence", "time", "pool", "who", "subject", "from", "to", "reason");

    private static final Table<JsonObject> TABLE = new Table<>(List.of(
            Column.right("#", event -> text(event, "sequence")),
            Column.left(
                    "TIME",
                    event -> Instant.ofEpochMilli(event.get("time").getAsLong())
                            .truncatedTo(ChronoUnit.SECONDS)
                            .toString()),
            Column.left("POOL", event -> text(event, "pool")),
            Column.left("WHO", event -> text(event, "who")),
            Column.left("WHAT", EventsCommand::story)));

    @Option(names = "--since", paramLabel = "NUMBER", description = "Only those after the event with this number.")
    long since;

    @Option(names = "--pool", paramLabel = "POOL", description = "Only those of this pool.")
    @Nullable
    String pool;

    @Override
    protected Report ask(RemoteAgent agent) {
        List<JsonObject> events = agent.manage("eventsSince", since).getAsJsonArray().asList().stream()
                .map(EventsCommand::inOrder)
                .filter(event -> pool == null || text(event, "pool").equals(pool))
                .toList();
        JsonArray array = new JsonArray();
        events.forEach(array::add);
        return new Report(array, events.isEmpty() ? List.of("No events.") : TABLE.lines(events));
    }

    /** Each kind of target has an order of its own. */
    private static JsonObject inOrder(JsonElement event) {
        JsonObject ordered = new JsonObject();
        FIELDS.forEach(field -> ordered.add(field, event.getAsJsonObject().get(field)));
        return ordered;
    }

    private static String story(JsonObject event) {
        String from = text(event, "from");
        return (text(event, "subject") + (from.isEmpty() ? "" : " " + from + " ->") + " " + text(event, "to")).strip()
                + ": " + text(event, "reason");
    }

    private static String text(JsonObject event, String key) {
        return event.get(key).getAsString();
    }
}
