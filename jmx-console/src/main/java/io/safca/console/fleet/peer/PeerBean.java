package io.safca.console.fleet.peer;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.budget.Budgets;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.History;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.fleet.revision.Revisions;
import io.safca.console.fleet.table.Document;
import io.safca.console.text.Failure;
import io.safca.protocol.Text;
import io.safca.protocol.mbean.FleetAttribute;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerAttribute;
import io.safca.protocol.script.Glob;
import io.safca.protocol.state.Standing;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** What operators do at a peer. A refusal is an {@link IllegalArgumentException} with no cause, whose class a JMX client would lack. */
record PeerBean(URI self, FleetState state, Router router, Revisions revisions) implements PeerMXBean {
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
    private static final JolokiaRequest STANDING =
            JolokiaRequest.read(MBeanType.FLEET.objectName(), FleetAttribute.STANDING);

    @Override
    public List<String> getPeers() {
        return state.table().peers().stream().map(URI::toString).toList();
    }

    @Override
    public boolean isCurrent() {
        return state.table().isCurrent();
    }

    @Override
    public String nodes() {
        return json(() -> state.nodes().all().stream()
                .map(listing -> row(listing.node(), "", List.of()))
                .toList());
    }

    @Override
    public String status() {
        return json(() -> {
            History settings = state.settings().get();
            List<FleetStatus.OfNode> nodes = new ArrayList<>();
            for (NodeReply<Standing> reply : revisions
                    .fleet()
                    .ask(router.members(), node -> STANDING, json -> GSON.fromJson(json, Standing.class))) {
                NodeDirectory.Listing listing = state.nodes().get(reply.member().name());
                if (listing != null) {
                    nodes.add(reply.answer()
                            .map(it -> row(listing.node(), it, settings))
                            .orElseGet(() -> row(listing.node(), "missing", List.of(reply.why()))));
                }
            }
            return new FleetStatus(
                    state.table().isCurrent(),
                    state.table().peers(),
                    settings.lastNumber(),
                    nodes,
                    state.budgets().get().inForce(System.currentTimeMillis()),
                    state.ledger().get().budgets());
        });
    }

    /** A node keeps what it has from a table that was lost or replaced, since a peer may only have been given the wrong folder. */
    private FleetStatus.OfNode row(NodeDirectory.Node node, Standing standing, History settings) {
        List<String> drift = new ArrayList<>(standing.drift());
        if (standing.version() > state.settings().get().version()) {
            drift.add("it has settings that this table lacks, until the next revision");
        }
        standing.shares().keySet().stream()
                .filter(target -> !state.ledger().get().budgets().containsKey(target))
                .forEach(target -> drift.add(
                        "it has a share of " + target + " that this table lacks, until that budget is set again"));
        return row(
                node, standing.version() < settings.version() ? "behind" : drift.isEmpty() ? "ready" : "drift", drift);
    }

    private static FleetStatus.OfNode row(NodeDirectory.Node node, String state, List<String> notes) {
        return new FleetStatus.OfNode(node.name(), node.labels(), node.address(), node.peer(), state, notes);
    }

    @Override
    public String history() {
        return json(state.settings()::get);
    }

    @Override
    public String revise(String revision, boolean dryRun) {
        return json(() -> make(GSON.fromJson(revision, Revision.class), dryRun));
    }

    /** The kill switch must not wait for the table, so with none it goes straight to every node that is linked. */
    ChangeOutcome make(Revision asked, boolean dryRun) {
        boolean killSwitch =
                asked.kind() == Revision.Kind.MODE && asked.selector().isEmpty() && !dryRun;
        ChangeOutcome outcome = state.table().isCurrent()
                ? revisions.make(asked, dryRun)
                : new ChangeOutcome(
                        ChangeOutcome.Result.UNCHANGED,
                        null,
                        "the peer " + self + " has lost the fleet's table",
                        List.of());
        if (!killSwitch || outcome.revision() != null) {
            return outcome;
        }
        List<ChangeOutcome.OfNode> nodes = new ArrayList<>();
        router.askAllLinked(JolokiaRequest.write(
                        MBeanType.MANAGER.objectName(), ManagerAttribute.MODE.jmxName(), asked.text()))
                .forEach((node, problem) -> nodes.add(
                        new ChangeOutcome.OfNode(node, problem.isEmpty() ? "changed" : "missing", List.of(), problem)));
        return new ChangeOutcome(
                ChangeOutcome.Result.UNFINISHED,
                null,
                outcome.problem() + "; only the nodes that are linked now have the mode",
                nodes);
    }

    @Override
    public void budget(String target, long threads, boolean explore, long seconds, String who) {
        if (threads < 0 || seconds < 0) {
            throw new IllegalArgumentException("a budget's threads and seconds cannot be below 0");
        }
        String name = Glob.parse("target", target).text();
        long now = System.currentTimeMillis();
        if (threads == 0 && !state.budgets().get().inForce(now).containsKey(name)) {
            throw new IllegalArgumentException(
                    "there is no budget for " + Text.quote(name) + ": see `safca fleet status`");
        }
        Budgets.Budget budget = threads == 0
                ? null
                : new Budgets.Budget(
                        (int) Math.min(Integer.MAX_VALUE, threads),
                        explore,
                        seconds == 0 ? 0 : now + TimeUnit.SECONDS.toMillis(seconds),
                        Text.plain(who));
        var unused = json(() -> state.budgets().update(present -> present.with(name, budget, now), null));
    }

    @Override
    public void forget(String node) {
        var unused = json(() -> {
            NodeDirectory.Listing listing = state.nodes().get(node);
            if (listing == null) {
                throw new Failure("there is no node " + Text.quote(node) + ": see `safca fleet status`");
            }
            Member member =
                    Member.behind(self, listing.node().labels(), listing.node().address());
            if (!(revisions
                                    .fleet()
                                    .ask(List.of(member), each -> Peer.PING, json -> json)
                                    .get(0)
                            instanceof NodeReply.Missing)
                    || !state.nodes().remove(listing, null)) {
                throw new Failure(node + " answers, so it has not gone");
            }
            return node;
        });
    }

    private static String json(Supplier<Object> answer) {
        try {
            return GSON.toJson(answer.get());
        } catch (Failure | Document.Unconfirmed | JsonParseException e) {
            throw new IllegalArgumentException(e.getMessage());
        }
    }
}
