package io.safca.console.cli.jvm;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.mbean.ManagerMXBean.EventData;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "events",
        description = "List the latest decisions and changes, with who made them and why.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca events 4242", "  safca events 4242 --pool orders --since 120"})
public final class EventsCommand extends AgentCommand {
    private static final Gson GSON = new Gson();

    private static final Table<EventData> TABLE = new Table<>(List.of(
            Column.right("#", event -> Long.toString(event.sequence())),
            Column.left(
                    "TIME",
                    event -> Instant.ofEpochMilli(event.time())
                            .truncatedTo(ChronoUnit.SECONDS)
                            .toString()),
            Column.left("POOL", EventData::pool),
            Column.left("WHO", EventData::who),
            Column.left("WHAT", EventsCommand::story)));

    @Option(names = "--since", paramLabel = "NUMBER", description = "Only those after the event with this number.")
    long since;

    @Option(names = "--pool", paramLabel = "POOL", description = "Only those of this pool.")
    @Nullable
    String pool;

    @Override
    protected Report ask(RemoteAgent agent) {
        JsonElement answer = agent.manage(manager -> manager.eventsSince(since));
        List<EventData> events = Stream.of(GSON.fromJson(answer, EventData[].class))
                .filter(event -> pool == null || event.pool().equals(pool))
                .toList();
        return new Report(GSON.toJsonTree(events), events.isEmpty() ? List.of("No events.") : TABLE.lines(events));
    }

    private static String story(EventData event) {
        String from = event.from();
        return (event.subject() + (from.isEmpty() ? "" : " " + from + " ->") + " " + event.to()).strip() + ": "
                + event.reason();
    }
}
