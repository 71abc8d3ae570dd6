package io.safca.console.cli.jvm;

import static io.safca.protocol.mbean.EndpointAttribute.FAILURES;
import static io.safca.protocol.mbean.EndpointAttribute.HELD;
import static io.safca.protocol.mbean.EndpointAttribute.LATE;
import static io.safca.protocol.mbean.EndpointAttribute.LIMIT;
import static io.safca.protocol.mbean.EndpointAttribute.LIMIT_FIXED;
import static io.safca.protocol.mbean.EndpointAttribute.POOL;
import static io.safca.protocol.mbean.EndpointAttribute.RATE;
import static io.safca.protocol.mbean.EndpointAttribute.REFUSED;
import static io.safca.protocol.mbean.EndpointAttribute.RESPONSE_P50_MILLIS;
import static io.safca.protocol.mbean.EndpointAttribute.RESPONSE_P99_MILLIS;
import static io.safca.protocol.mbean.EndpointAttribute.ROUTE;
import static io.safca.protocol.mbean.EndpointAttribute.RUNNING;
import static io.safca.protocol.mbean.EndpointAttribute.STATE;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.Text;
import io.safca.protocol.mbean.EndpointAttribute;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "endpoints",
        description = "List the endpoints of the servers' pools, with their figures and limits.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca endpoints 4242", "  safca endpoints 4242 --json"})
public final class EndpointsCommand extends AgentCommand {
    private static final Table<JsonObject> TABLE = new Table<>(List.of(
            Column.left("POOL", row -> text(row, POOL)),
            Column.left("ENDPOINT", row -> text(row, ROUTE)),
            Column.left("STATE", row -> text(row, STATE)),
            number("RATE/S", RATE),
            time("P50 MS", RESPONSE_P50_MILLIS),
            time("P99 MS", RESPONSE_P99_MILLIS),
            number("FAILED", FAILURES),
            number("RUNNING", RUNNING),
            number("HELD", HELD),
            number("LATE", LATE),
            number("REFUSED", REFUSED),
            Column.right("LIMIT", EndpointsCommand::limit)));

    private static final Comparator<JsonObject> WORST_FIRST = Comparator.<JsonObject>comparingInt(
                    row -> List.of("NORMAL", "SLOW", "STALLED").indexOf(text(row, STATE)))
            .thenComparingInt(row -> row.get(HELD.key()).getAsInt())
            .thenComparingInt(row -> row.get(RUNNING.key()).getAsInt())
            .reversed();

    @Override
    protected Report ask(RemoteAgent agent) {
        List<JsonObject> endpoints = agent.endpoints();
        JsonArray array = new JsonArray();
        endpoints.forEach(array::add);
        return new Report(
                array,
                endpoints.isEmpty()
                        ? List.of(
                                "No endpoints: one appears once a known server, such as Tomcat or gRPC, has answered a request.")
                        : lines(endpoints));
    }

    static List<String> lines(List<JsonObject> endpoints) {
        return TABLE.lines(endpoints.stream().sorted(WORST_FIRST).toList());
    }

    /** The times of the requests that ended before a stall say nothing of those that run now. */
    private static Column<JsonObject> time(String heading, EndpointAttribute attribute) {
        return Column.right(
                heading,
                row -> text(row, STATE).equals("STALLED")
                        ? "-"
                        : Text.number(row.get(attribute.key()).getAsDouble()));
    }

    private static String text(JsonObject row, EndpointAttribute attribute) {
        return row.get(attribute.key()).getAsString();
    }

    private static Column<JsonObject> number(String heading, EndpointAttribute attribute) {
        return Column.right(heading, row -> Text.number(row.get(attribute.key()).getAsDouble()));
    }

    private static String limit(JsonObject row) {
        String limit = text(row, LIMIT);
        return limit.equals("0") ? "-" : row.get(LIMIT_FIXED.key()).getAsBoolean() ? "fixed " + limit : limit;
    }
}
