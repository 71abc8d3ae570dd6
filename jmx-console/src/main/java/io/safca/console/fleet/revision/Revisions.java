package io.safca.console.fleet.revision;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.revision.ChangeOutcome.OfNode;
import io.safca.console.fleet.revision.ChangeOutcome.Result;
import io.safca.console.fleet.revision.Revision.Kind;
import io.safca.console.fleet.revision.Revision.Trial;
import io.safca.console.fleet.table.Document;
import io.safca.console.text.Failure;
import io.safca.protocol.Text;
import io.safca.protocol.fleet.Labels;
import io.safca.protocol.mbean.FleetMXBean.RehearsalData;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Standing;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes revisions, at any peer. Every node that answers rehearses a script, and one refusal stops it. Then one write to the table
 * decides it for all, so there is nothing to recover: a node that misses it, or comes later, is given it by its own peer.
 */
public record Revisions(Document<History> history, Fleet fleet) {
    private static final Gson GSON = new Gson();
    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_REASON = 500;
    private static final long LONGEST_SECONDS = Duration.ofDays(3650).toSeconds();

    /** Throws an {@link IllegalArgumentException} for a request that is malformed. */
    public ChangeOutcome make(Revision asked, boolean dryRun) {
        check(asked);
        List<Member> nodes = fleet.members().stream()
                .filter(node -> Labels.match(asked.selector(), node.labels()))
                .toList();
        boolean repeated = history.get().withId(asked.id()).isPresent();
        List<NodeReply<RehearsalData>> rehearsals = asked.kind() != Kind.SCRIPT || repeated
                ? List.of()
                : fleet.ask(
                        nodes,
                        node -> JolokiaRequest.fleet(mbean -> mbean.rehearse(asked.text(), asked.pinSeconds())),
                        json -> GSON.fromJson(json, RehearsalData.class));
        try {
            requireAgreement(rehearsals);
            Trial trial = repeated ? null : trial(asked.trial(), rehearsals);
            if (dryRun) {
                return new ChangeOutcome(Result.UNCHANGED, null, "", rehearsed(rehearsals, "ready"));
            }
            History made = history.update(present -> present.with(asked, trial, System.currentTimeMillis()), null);
            return outcome(made, made.withId(asked.id()).orElseThrow(), nodes, rehearsals);
        } catch (Failure e) {
            return new ChangeOutcome(
                    Result.UNCHANGED,
                    null,
                    String.valueOf(e.getMessage()),
                    rehearsed(rehearsals, dryRun ? "ready" : "unchanged"));
        } catch (Document.Unconfirmed e) {
            return new ChangeOutcome(Result.UNFINISHED, null, String.valueOf(e.getMessage()), List.of());
        }
    }

    private static void check(Revision asked) {
        if (asked.who().length() > LONGEST_NAME || asked.why().length() > LONGEST_REASON) {
            throw new IllegalArgumentException(
                    "who may have " + LONGEST_NAME + " characters, and why " + LONGEST_REASON);
        }
        Trial trial = asked.trial();
        if (asked.pinSeconds() < 0
                || asked.pinSeconds() > LONGEST_SECONDS
                || (trial != null && (trial.watchMillis() <= 0 || trial.watchMillis() / 1000 > LONGEST_SECONDS))) {
            throw new IllegalArgumentException("a pin or a canary must last for a time above 0, and ten years at most");
        }
        Labels.check(asked.selector());
        switch (asked.kind()) {
            case SCRIPT -> ScriptSyntax.parse(asked.text());
            case MODE -> Mode.parse(asked.text());
            case UNDO -> {}
        }
    }

    /** A target that only some nodes have is no slip, since a node that has just started has no pool yet. */
    private static void requireAgreement(List<NodeReply<RehearsalData>> rehearsals) {
        for (NodeReply<RehearsalData> reply : rehearsals) {
            if (reply instanceof NodeReply.Refused) {
                throw new Failure(reply.member().name() + " refused it");
            }
        }
        rehearsals.stream()
                .flatMap(reply -> reply.answer().stream())
                .map(RehearsalData::unmatched)
                .reduce((one, other) -> one.stream().filter(other::contains).toList())
                .flatMap(everywhere -> everywhere.stream().findFirst())
                .ifPresent(target -> {
                    throw new Failure(
                            "no pool matches " + Text.quote(target) + " on any node: see `safca fleet pools`");
                });
    }

    private static @Nullable Trial trial(@Nullable Trial asked, List<NodeReply<RehearsalData>> rehearsals) {
        if (asked == null) {
            return null;
        }
        return rehearsals.stream()
                .filter(reply -> asked.node().isEmpty()
                        || asked.node().equals(reply.member().name()))
                .flatMap(reply -> reply.answer().stream()
                        .filter(would -> !would.pools().isEmpty())
                        .map(would -> new Trial(
                                reply.member().name(), asked.watchMillis(), asked.tolerance(), would.pools())))
                .findFirst()
                .orElseThrow(() ->
                        new Failure("there is no node " + (asked.node().isEmpty() ? "" : Text.quote(asked.node()) + " ")
                                + "that answers and has those pools, to be the canary"));
    }

    private static List<OfNode> rehearsed(List<NodeReply<RehearsalData>> rehearsals, String willing) {
        return rehearsals.stream()
                .map(reply -> new OfNode(
                        reply.member().name(),
                        reply.answer().isPresent()
                                ? willing
                                : reply instanceof NodeReply.Refused ? "refused" : "missing",
                        willing.equals("ready")
                                ? reply.answer().map(RehearsalData::lines).orElse(List.of())
                                : List.of(),
                        reply.why()))
                .toList();
    }

    private ChangeOutcome outcome(
            History made, Revision revision, List<Member> nodes, List<NodeReply<RehearsalData>> rehearsals) {
        if (revision.isOnTrial()) {
            return new ChangeOutcome(Result.ON_TRIAL, revision, "", rehearsed(rehearsals, "ready"));
        }
        if (revision.state() == Revision.State.UNDONE) {
            return new ChangeOutcome(Result.UNCHANGED, revision, revision.note(), List.of());
        }
        Map<Member, List<String>> lines = new HashMap<>();
        rehearsals.forEach(reply -> reply.answer().ifPresent(would -> lines.put(reply.member(), would.lines())));
        return new ChangeOutcome(
                Result.CHANGED,
                revision,
                "",
                deliver(made, nodes).stream()
                        .map(reply -> {
                            List<String> drift =
                                    reply.answer().map(Standing::drift).orElse(List.of());
                            return new OfNode(
                                    reply.member().name(),
                                    reply.answer().isEmpty() ? "missing" : drift.isEmpty() ? "changed" : "differs",
                                    lines.getOrDefault(reply.member(), List.of()),
                                    reply.answer().isEmpty()
                                            ? reply.why() + "; it gets the change when it is back"
                                            : String.join("; ", drift));
                        })
                        .toList());
    }

    /** Their own peers give the nodes the same, but this way their answers come here. */
    List<NodeReply<Standing>> deliver(History settings, List<Member> nodes) {
        return fleet.ask(nodes, node -> delivery(settings, node.labels()), json -> GSON.fromJson(json, Standing.class));
    }

    /** The request that gives a node with those labels its settings. */
    public static JolokiaRequest delivery(History settings, Map<String, String> labels) {
        String desired = GSON.toJson(settings.desiredFor(labels, System.currentTimeMillis()));
        return JolokiaRequest.fleet(mbean -> mbean.follow(desired));
    }
}
