package io.safca.console.fleet.supervise.observe;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Broadcast;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.supervise.settings.Template;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.FleetAttribute;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.PoolAttribute;
import io.safca.protocol.state.Wait;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a round's evidence: from the probes, the agents, the failure detector and the balancer's log. */
public final class Observer implements AutoCloseable {
    private static final JolokiaRequest DEADLOCKED_POOLS =
            JolokiaRequest.read(MBeanType.FLEET.objectName(), FleetAttribute.DEADLOCKED_POOLS);

    private record Probing(CompletableFuture<ProbeResult> local, CompletableFuture<ProbeResult> dependent) {}

    private final SupervisorSettings settings;
    private final Fleet fleet;
    private final LongSupplier clock;
    private final Consumer<String> news;
    private final Prober prober = new Prober();
    private final Broadcast<PoolLoad> agents;
    private final @Nullable BalancerLog log;
    private Set<String> problems = Set.of();

    /** Throws a {@link Failure} if the file gives no URL for one of the nodes. */
    public Observer(SupervisorSettings settings, Fleet fleet, LongSupplier clock, Consumer<String> news) {
        this.settings = settings;
        this.fleet = fleet;
        this.clock = clock;
        this.news = news;
        for (Member node : fleet.members()) {
            try {
                var unused = urls(node);
            } catch (IllegalArgumentException e) {
                throw new Failure(node.name() + " cannot be probed: " + e.getMessage(), e);
            }
        }
        agents = fleet.watch(PoolLoad.request(settings.probes().pool()), PoolLoad::decode);
        Path file = settings.balancer() == null ? null : settings.balancer().log();
        log = file == null ? null : new BalancerLog(file, settings.sla().response(), news);
    }

    /** The agents are asked last, so that what they say is no older than what the probes found. */
    public Observation observe() {
        Duration slow = settings.probes().slow();
        Set<String> found = new HashSet<>();
        Map<Member, Probing> probings = new LinkedHashMap<>();
        for (Member node : fleet.members()) {
            try {
                List<CompletableFuture<ProbeResult>> checks =
                        urls(node).stream().map(url -> prober.check(url, slow)).toList();
                probings.put(node, new Probing(checks.get(0), checks.get(checks.size() - 1)));
            } catch (IllegalArgumentException e) {
                found.add(node.name() + " cannot be probed, and is left alone: " + e.getMessage());
            }
        }
        ProbeResult application = settings.balancer() == null
                ? null
                : prober.check(settings.balancer().url(), slow).join();
        probings.values()
                .forEach(probing -> CompletableFuture.allOf(probing.local, probing.dependent)
                        .join());

        List<Observation.Node> nodes = new ArrayList<>();
        List<NodeReply<PoolLoad>> replies = agents.refresh(slow);
        Set<Member> deadlocked = deadlocked(replies);
        Set<Member> within = waitingWithin(replies);
        for (NodeReply<PoolLoad> reply : replies) {
            Probing probing = probings.get(reply.member());
            if (probing != null) {
                nodes.add(new Observation.Node(
                        reply.member(),
                        probing.local.join(),
                        probing.dependent.join(),
                        reply.answer()
                                .map(pool -> deadlocked.contains(reply.member()) ? pool.inDeadlock() : pool)
                                .map(pool -> within.contains(reply.member()) ? pool.waitingWithin() : pool)
                                .orElse(null),
                        reply instanceof NodeReply.Missing));
            }
            if (reply instanceof NodeReply.Refused<PoolLoad> refused) {
                String why = refused.notFound()
                        ? "it has no pool named " + settings.probes().pool() + " so far"
                        : refused.why();
                found.add(reply.member().name() + " gives no verdict: " + why);
            }
        }
        found.stream().filter(problem -> !problems.contains(problem)).sorted().forEach(news);
        problems = found;
        Set<String> members =
                replies.stream().map(reply -> reply.member().name()).collect(Collectors.toSet());
        return new Observation(clock.getAsLong(), members, nodes, application, log == null ? null : log.read());
    }

    /** Workers are stuck behind a hung database too. Only a cycle of locks proves that the fault is the node's own. */
    private Set<Member> deadlocked(List<NodeReply<PoolLoad>> replies) {
        var pool = new JsonPrimitive(settings.probes().pool());
        return confirmed(
                replies,
                PoolLoad::faulty,
                DEADLOCKED_POOLS,
                pools -> pools.getAsJsonArray().contains(pool));
    }

    /** A lock's owner may be waiting for another layer. An agent of the first release has no such attribute, and so is asked apart. */
    private Set<Member> waitingWithin(List<NodeReply<PoolLoad>> replies) {
        JolokiaRequest cause =
                JolokiaRequest.read(MBeanType.POOL.objectName(settings.probes().pool()), PoolAttribute.CAUSE_KIND);
        return confirmed(
                replies,
                PoolLoad::full,
                cause,
                kind -> Set.of(Wait.Kind.CPU.name(), Wait.Kind.OTHER.name()).contains(kind.getAsString()));
    }

    /** The nodes whose pools raise a question, and that answer it with yes. */
    private Set<Member> confirmed(
            List<NodeReply<PoolLoad>> replies,
            Predicate<PoolLoad> raises,
            JolokiaRequest question,
            Function<JsonElement, Boolean> yes) {
        List<Member> asked = replies.stream()
                .filter(reply -> reply.answer().filter(raises).isPresent())
                .map(NodeReply::member)
                .toList();
        Duration limit = Collections.max(List.of(settings.probes().slow(), agents.longestTimeout(asked)));
        return fleet.ask(asked, node -> question, yes, limit).stream()
                .filter(reply -> reply.answer().orElse(false))
                .map(NodeReply::member)
                .collect(Collectors.toSet());
    }

    private List<URI> urls(Member node) {
        Map<String, String> values = Template.valuesOf(node);
        return Stream.concat(
                        Stream.of(settings.probes().local()),
                        Stream.ofNullable(settings.probes().dependent()))
                .map(template -> template.url(values::get))
                .toList();
    }

    @Override
    public void close() throws IOException {
        if (log != null) {
            log.close();
        }
    }
}
