package io.safca.console.cli.fleet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.cli.ChangeOptions;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.commit.Canary;
import io.safca.console.fleet.commit.ChangeResult;
import io.safca.console.fleet.commit.ChangeResult.Result;
import io.safca.console.fleet.commit.CommitPhase;
import io.safca.console.fleet.commit.Coordinator;
import io.safca.console.fleet.commit.Proposal;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.text.Failure;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A command that changes every node, or none. With a list of nodes, it first ends whatever an earlier console has left. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class FleetChangeCommand extends RevisingCommand {
    private static final Table<NodeReply<String>> REHEARSAL = new Table<>(List.of(
            Column.left("NODE", reply -> reply.member().name()),
            Column.left("RESULT", FleetChangeCommand::result),
            Column.left("DETAIL", reply -> reply.answer().orElse(reply.why()).replace("\n", "; "))));

    @Mixin
    ChangeOptions change = new ChangeOptions();

    @Mixin
    SelectorOption selector = new SelectorOption();

    @Option(
            names = "--canary",
            description = "Change one node first, and undo that if its p99 or its rejections get worse.")
    boolean canary;

    @Option(names = "--canary-node", paramLabel = "NAME", description = "Which. Default: the first.")
    @Nullable
    String canaryNode;

    @Option(
            names = "--canary-for",
            paramLabel = "DURATION",
            description = "How long to measure it, and then to watch it. Default: 30s.")
    @Nullable
    Duration canaryFor;

    @Option(
            names = "--canary-tolerance",
            paramLabel = "PERCENT",
            description = "How much worse it may get. Default: 20.")
    @Nullable
    Double canaryTolerance;

    abstract String script();

    long pinSeconds() {
        return 0;
    }

    /** The script that pins one pool, whose name must not be read as a glob or as more of a script. */
    final String pinning(String pool, String architecture) {
        for (String word : List.of(pool, architecture)) {
            if (!word.matches("[^\\s*?;:=]+")) {
                throw new ParameterException(
                        spec.commandLine(),
                        "'" + word + "' is not one name; `safca fleet set` takes globs and scripts");
            }
        }
        return new Statement(pool, Edit.OfPin.KEY, architecture).toString();
    }

    @Override
    protected final Report report() {
        Map<String, String> labels = selector.read(this, spec.commandLine());
        Revision.Trial trial = trial();
        RemotePeer peer = peer();
        if (peer != null) {
            return revise(
                    peer,
                    Revision.asked(
                            change.who(), change.why, Revision.Kind.SCRIPT, script(), labels, pinSeconds(), trial),
                    change.dryRun);
        }
        Proposal proposal = new Proposal(script(), pinSeconds(), change.who(), change.why);
        Fleet fleet = openFleet();
        Coordinator coordinator = new Coordinator(fleet, this::tell);
        Canary first = trial == null ? null : canary(trial, coordinator.nodes());
        if (change.dryRun) {
            return rehearse(fleet, proposal.script());
        }
        for (ChangeResult earlier : coordinator.recover()) {
            if (earlier.result() == Result.UNFINISHED) {
                return conclude(
                        earlier, "nothing new is done, since an earlier change, '" + earlier.script() + "', is ");
            }
            tell("an earlier change, '" + earlier.script() + "', is now " + ChangeResultReport.summary(earlier));
            if (finishes(earlier, proposal)) {
                return conclude(earlier, "");
            }
        }
        return conclude(coordinator.change(proposal, first), "the change is ");
    }

    /**
     * Whether the command's work is done. It is done again for a pin, which may be for another time, and for nodes that lack it.
     * That fails where it would double the other nodes' size twice.
     */
    private boolean finishes(ChangeResult earlier, Proposal proposal) {
        if (!earlier.script().equals(proposal.script()) || earlier.result() != Result.CHANGED) {
            return false;
        }
        List<String> lacking = earlier.votes().stream()
                .filter(vote -> vote.phase() == CommitPhase.NONE)
                .map(vote -> vote.member().name())
                .toList();
        if (!lacking.isEmpty() && proposal.multipliesASize()) {
            print(ChangeResultReport.report(earlier));
            throw new Failure("the change is in force except on " + String.join(", ", lacking)
                    + ", which joined or restarted since; to even the fleet out, set the size as a number");
        }
        return lacking.isEmpty() && !proposal.isOnePin();
    }

    private Report conclude(ChangeResult ending, String subject) {
        Report report = ChangeResultReport.report(ending);
        if (ending.result() != Result.CHANGED) {
            print(report);
            throw new Failure(subject + ChangeResultReport.summary(ending));
        }
        return report;
    }

    private Revision.@Nullable Trial trial() {
        if (!canary && canaryNode == null && canaryFor == null && canaryTolerance == null) {
            return null;
        }
        double tolerance = Objects.requireNonNullElse(canaryTolerance, 20.0);
        if (!(tolerance >= 0)) {
            throw new ParameterException(spec.commandLine(), "--canary-tolerance must be 0 or more");
        }
        Duration watch = Objects.requireNonNullElse(canaryFor, Duration.ofSeconds(30));
        if (pinSeconds() > 0 && Duration.ofSeconds(pinSeconds()).compareTo(watch) <= 0) {
            throw new ParameterException(
                    spec.commandLine(),
                    "the pin would expire while the canary is watched: --for must be longer than --canary-for");
        }
        return new Revision.Trial(
                Objects.requireNonNullElse(canaryNode, ""), watch.toMillis(), tolerance / 100, List.of());
    }

    private Canary canary(Revision.Trial trial, List<Member> nodes) {
        Member node = nodes.stream()
                .filter(each -> canaryNode == null || each.name().equals(canaryNode))
                .findFirst()
                .orElseThrow(() -> new Failure("there is no node '" + canaryNode + "': the nodes are "
                        + nodes.stream().map(Member::name).collect(Collectors.joining(", "))));
        return new Canary(node, Duration.ofMillis(trial.watchMillis()), trial.tolerance());
    }

    private Report rehearse(Fleet fleet, String script) {
        JolokiaRequest request = JolokiaRequest.manager(manager -> manager.dryRun(script));
        List<NodeReply<String>> replies = fleet.ask(fleet.members(), node -> request, JsonElement::getAsString);
        JsonArray nodes = new JsonArray();
        replies.forEach(reply -> nodes.add(ChangeResultReport.node(
                reply.member(), result(reply), reply.answer().orElse("").lines().toList(), reply.why())));
        JsonObject json = new JsonObject();
        json.addProperty("script", script);
        json.addProperty("dryRun", true);
        json.add("nodes", nodes);
        List<String> lines = new ArrayList<>(REHEARSAL.lines(replies));
        lines.add(ChangeOptions.NOTHING_CHANGED);
        Report report = new Report(json, lines);
        if (replies.stream().anyMatch(reply -> reply.answer().isEmpty())) {
            print(report);
            throw new Failure("the change would be refused");
        }
        return report;
    }

    private static String result(NodeReply<String> reply) {
        return reply instanceof NodeReply.Answered
                ? "ready"
                : reply instanceof NodeReply.Refused ? "refused" : "missing";
    }
}
