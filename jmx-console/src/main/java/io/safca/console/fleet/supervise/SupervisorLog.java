package io.safca.console.fleet.supervise;

import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import io.safca.console.fleet.supervise.diagnose.Finding;
import io.safca.console.fleet.supervise.diagnose.NodeCondition;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.observe.ProbeResult;
import io.safca.console.fleet.supervise.observe.Traffic;
import io.safca.console.fleet.supervise.plan.Action;
import io.safca.console.fleet.supervise.plan.RoundDecision;
import io.safca.console.fleet.supervise.settings.ActionStep;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what the supervisor finds and does, as one JSON object and as lines for a person. Any thread may call it. */
public final class SupervisorLog {
    /** Where the entries go. Their text comes from nodes and commands, and is not yet safe for a terminal. */
    public interface Output {
        void write(JsonObject json, List<String> lines);
    }

    private final Output output;

    private final boolean everyRound;

    /** What the latest round came to. Only the thread that runs the rounds uses it. */
    private List<?> gist = List.of();

    public SupervisorLog(Output output) {
        this(output, /* everyRound= */ true);
    }

    private SupervisorLog(Output output, boolean everyRound) {
        this.output = output;
        this.everyRound = everyRound;
    }

    /** For a log that runs for months: it leaves out a round that finds and holds what the one before did. */
    public static SupervisorLog ofChanges(Output output) {
        return new SupervisorLog(output, /* everyRound= */ false);
    }

    /** A person gets one line, and one more for each node that is not well. */
    void round(Observation seen, RoundDecision decision) {
        List<?> before = gist;
        gist = List.of(
                decision.findings().stream()
                        .map(finding -> finding.name() + " " + finding.condition())
                        .toList(),
                decision.held());
        if (!everyRound && gist.equals(before)) {
            return;
        }
        JsonObject json = new JsonObject();
        JsonArray nodes = new JsonArray();
        long well = decision.findings().stream()
                .filter(finding -> finding.is(NodeCondition.WELL))
                .count();
        ProbeResult application = seen.application();
        List<String> lines = new ArrayList<>();
        lines.add(well + " of " + seen.listed() + " nodes well"
                + (application == null ? "" : "; application " + application.detail())
                + users(seen.traffic(), decision));
        for (Finding finding : decision.findings()) {
            nodes.add(json(finding));
            Observation.Node node = finding.node();
            if (!finding.is(NodeCondition.WELL)) {
                String agent =
                        node.pool() != null ? node.pool().verdict() : node.suspected() ? "suspected" : "no verdict";
                lines.add("  %s: %s: %s (local %s; dependent %s; %s)"
                        .formatted(
                                finding.name(),
                                finding.is(NodeCondition.EXCUSED) ? "no vote" : finding.condition().suggestion,
                                finding.why(),
                                node.local().detail(),
                                node.dependent().detail(),
                                agent));
            }
        }
        JsonArray held = new JsonArray();
        decision.held().forEach(held::add);
        decision.held().forEach(why -> lines.add("  held: " + why));
        json.add("nodes", nodes);
        json.add("application", application == null ? JsonNull.INSTANCE : json(application));
        json.add("users", seen.traffic() == null ? JsonNull.INSTANCE : json(seen.traffic(), decision));
        json.add("held", held);
        write("round", json, lines);
    }

    /** {@code type} is {@code advice} or {@code action}. */
    void decided(String type, Action action, Map<ActionStep, List<List<String>>> commands) {
        JsonObject json = json(action);
        json.addProperty("reason", action.reason());
        JsonArray programs = new JsonArray();
        List<String> lines = new ArrayList<>(List.of(type + ": " + action.title() + ": " + action.reason()));
        commands.values().stream().flatMap(List::stream).forEach(program -> {
            JsonArray words = new JsonArray();
            program.forEach(words::add);
            programs.add(words);
            lines.add("  " + words);
        });
        json.add("commands", programs);
        write(type, json, lines);
    }

    void ended(Action action, @Nullable String problem) {
        JsonObject json = json(action);
        json.addProperty("problem", problem);
        write(
                "result",
                json,
                List.of(problem == null ? "done: " + action.title() : "failed: " + action.title() + ": " + problem));
    }

    void news(String message) {
        JsonObject json = new JsonObject();
        json.addProperty("message", message);
        write("news", json, List.of(message));
    }

    private synchronized void write(String type, JsonObject fields, List<String> lines) {
        Instant now = Instant.now();
        JsonObject json = new JsonObject();
        json.addProperty("time", now.toEpochMilli());
        json.addProperty("type", type);
        fields.asMap().forEach(json::add);
        List<String> dated = new ArrayList<>(lines);
        dated.set(0, now.truncatedTo(ChronoUnit.SECONDS) + " " + lines.get(0));
        output.write(json, dated);
    }

    private static String users(@Nullable Traffic users, RoundDecision decision) {
        if (users == null || users.requests() == 0) {
            return users == null ? "" : "; no users";
        }
        return String.format(
                Locale.ROOT,
                "; users %d requests, %.1f%% available, mean %.0f ms, trend %s",
                users.requests(),
                100 * users.availability(),
                users.meanMillis(),
                decision.trend());
    }

    private static JsonObject json(Action action) {
        JsonObject json = new JsonObject();
        json.addProperty("action", action.kind().toString());
        json.addProperty("node", action.node() == null ? null : action.node().name());
        return json;
    }

    private static JsonObject json(Finding finding) {
        Observation.Node node = finding.node();
        JsonObject json = new JsonObject();
        json.addProperty("node", finding.name());
        json.addProperty("suggestion", finding.condition().suggestion);
        json.addProperty("why", finding.why());
        json.add("local", json(node.local()));
        json.add("dependent", json(node.dependent()));
        json.addProperty("verdict", node.pool() == null ? null : node.pool().verdict());
        json.addProperty("suspected", node.suspected());
        return json;
    }

    private static JsonObject json(ProbeResult check) {
        JsonObject json = new JsonObject();
        json.addProperty("result", check.result().name());
        json.addProperty("millis", check.millis());
        json.addProperty("detail", check.detail());
        return json;
    }

    private static JsonObject json(Traffic users, RoundDecision decision) {
        JsonObject json = new JsonObject();
        json.addProperty("requests", users.requests());
        json.addProperty("availability", known(users.availability()));
        json.addProperty("meanResponseMillis", known(users.meanMillis()));
        json.addProperty("rate", known(decision.rate()));
        json.addProperty("trend", decision.trend());
        return json;
    }

    private static @Nullable Double known(double value) {
        return Double.isNaN(value) ? null : value;
    }
}
