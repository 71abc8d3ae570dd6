package io.safca.console.fleet.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.peer.NodeDirectory.Listing;
import io.safca.console.fleet.revision.History;
import io.safca.console.text.Failure;
import io.safca.http.link.Frame;
import io.safca.http.link.Hello;
import io.safca.protocol.fleet.Labels;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that have joined this peer. One is given the settings, is then listed in the table, and only then is welcomed.
 *
 * <p>A name is one node's at a time: another gets it only once the holder no longer answers, as after a restart. A node is known to
 * be gone when its link was closed from its side with no cause, and it has joined no peer soon after. One that only falls silent may be
 * cut off, and stays listed.
 */
final class JoinedNodes {
    /** A node that has closed its link, and lives, is at another peer well within this. */
    private static final Duration TIME_TO_RETURN = Duration.ofSeconds(5);

    private static final Duration TIME_TO_TAKE_SETTINGS = Duration.ofSeconds(20);

    /** A node that is held with no table looks for a better peer so often. */
    private static final Duration HELD_FOR = Duration.ofSeconds(30);

    private final URI self;
    private final FleetState state;
    private final Predicate<String> answers;
    private final Executor executor;
    private final Consumer<String> news;
    private final Map<String, JoinedNode> byName = new ConcurrentHashMap<>();

    /** @param answers whether the node that is listed under a name does */
    JoinedNodes(URI self, FleetState state, Predicate<String> answers, Executor executor, Consumer<String> news) {
        this.self = self;
        this.state = state;
        this.answers = answers;
        this.executor = executor;
        this.news = news;
    }

    @Nullable
    JoinedNode named(String name) {
        return byName.get(name);
    }

    Collection<JoinedNode> all() {
        return byName.values();
    }

    /** On the link's thread, until it ends. */
    void serve(InetAddress from, Link link, Hello hello) {
        Labels.check(hello.labels());
        String address = from instanceof Inet6Address ? "[" + from.getHostAddress() + "]" : from.getHostAddress();
        JoinedNode joined = new JoinedNode(
                new NodeDirectory.Node(idOf(hello.secret()), new TreeMap<>(hello.labels()), address, self),
                link,
                hello);
        CompletableFuture<Void> admitted = CompletableFuture.runAsync(() -> admit(joined), executor);
        link.listen();
        boolean hungUp = link.wasHungUp();
        var unused = admitted.whenComplete((done, trouble) -> {
            byName.remove(joined.node.name(), joined);
            Listing listing = joined.listing;
            if (hungUp && listing != null) {
                CompletableFuture.delayedExecutor(TIME_TO_RETURN.toMillis(), TimeUnit.MILLISECONDS, executor)
                        .execute(() -> forget(listing));
            }
        });
    }

    private static String idOf(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private void admit(JoinedNode joined) {
        String name = joined.node.name();
        try {
            if (!state.table().isCurrent()) {
                if (!joined.hello.lastResort() || byName.putIfAbsent(name, joined) != null) {
                    throw new Failure("it has lost the fleet's table");
                }
                return;
            }
            Listing seen = state.nodes().get(name);
            boolean returns = seen != null && seen.node().id().equals(joined.node.id());
            if (seen != null && !returns && answers.test(name)) {
                throw new Failure(
                        "another node that answers has the name " + name + ": give each its own, in the option labels");
            }
            await(joined.give(state.settings().get()));
            if (!state.nodes().enter(joined.node, seen)) {
                throw new Failure("the table's entry for " + name + " changed as it joined");
            }
            JoinedNode former = byName.put(name, joined);
            if (former != null) {
                former.link.dismiss("it has joined again, or another node has its name", null);
            }
            Listing own = state.nodes().get(name);
            joined.listing = own != null && own.node().equals(joined.node) ? own : null;
            // That write has brought this peer's copy up to date.
            await(joined.give(state.settings().get()));
            await(joined.give(state.ledger().get()));
            joined.link.welcome();
            if (!returns) {
                news.accept(name + " has joined");
            }
        } catch (RuntimeException e) {
            joined.link.dismiss(Failure.describe(e), null);
        }
    }

    private static void await(CompletableFuture<?> delivery) {
        try {
            delivery.get(TIME_TO_TAKE_SETTINGS.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            throw new Failure("the node did not take the fleet's settings (" + Failure.reason(e) + ")", e);
        }
    }

    private void forget(Listing listing) {
        try {
            if (state.nodes().remove(listing, null)) {
                news.accept(listing.node().name() + " has gone");
            }
        } catch (Failure e) {
            CompletableFuture.delayedExecutor(TIME_TO_RETURN.toMillis(), TimeUnit.MILLISECONDS, executor)
                    .execute(() -> forget(listing));
        }
    }

    /** Gives each node what has changed for it in the table. */
    void deliver() {
        History settings = state.settings().get();
        Ledger ledger = state.ledger().get();
        for (JoinedNode each : byName.values()) {
            if (each.listing != null) {
                var unused = each.give(settings);
                var unusedToo = each.give(ledger);
            }
        }
    }

    /** Sends away the nodes that this peer cannot keep up to date, and those that the table no longer lists here. */
    void dismissStale() {
        boolean current = state.table().isCurrent();
        for (JoinedNode each : byName.values()) {
            Listing listing = each.listing;
            long age = System.nanoTime() - each.linkedAt;
            if (!each.link.isOpen()) {
                continue;
            }
            if (!current && (listing != null || age > HELD_FOR.toNanos())) {
                each.link.dismiss("it has lost the fleet's table", null);
            } else if (current
                    && (listing == null
                            ? age > Frame.SILENCE.toNanos()
                            : !listing.equals(state.nodes().get(each.node.name())))) {
                each.link.dismiss("it is to join afresh", null);
            }
        }
    }
}
