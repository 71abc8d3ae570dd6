package io.safca.console.fleet.peer;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import io.safca.console.connection.JolokiaClient.Answer;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Member;
import io.safca.console.text.Failure;
import io.safca.http.link.Dialer;
import io.safca.http.link.Frame;
import io.safca.http.link.Hello;
import io.safca.http.link.Joiner;
import io.safca.protocol.fleet.Labels;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Takes a request to any node: over its link if it has joined this peer, and otherwise through the peer that the table names.
 * For that, each peer joins every other as a node would, and answers for its own nodes.
 */
final class Router implements Joiner.Node {
    /** In place of a node's name: all that are linked to the peer. The answer has what went wrong, or nothing, by name. */
    private static final String ALL = "*";

    private static final Gson GSON = new Gson();

    private final URI self;
    private final FleetState state;
    private final JoinedNodes joined;
    private final Dialer dialer;
    private final Executor executor;
    private final Consumer<String> news;
    private final Map<URI, Link> fromPeers = new ConcurrentHashMap<>();

    /** Only the thread that calls {@link #followPeers} uses it. */
    private final Map<URI, Joiner> toPeers = new HashMap<>();

    private final Map<URI, String> problems = new ConcurrentHashMap<>();

    Router(URI self, FleetState state, JoinedNodes joined, Dialer dialer, Executor executor, Consumer<String> news) {
        this.self = self;
        this.state = state;
        this.joined = joined;
        this.dialer = dialer;
        this.executor = executor;
        this.news = news;
    }

    List<Member> members() {
        return state.nodes().all().stream()
                .map(listing -> Member.behind(
                        self, listing.node().labels(), listing.node().address()))
                .toList();
    }

    CompletableFuture<Answer> send(Member node, JolokiaRequest request) {
        return route(node.name(), request.json()).thenApply(Router::parse);
    }

    private static Answer parse(String text) {
        return Objects.requireNonNull(GSON.fromJson(text, Answer.class), "its answer is empty");
    }

    CompletableFuture<String> route(String node, String request) {
        NodeDirectory.Listing listing = state.nodes().get(node);
        JoinedNode own = joined.named(node);
        if (listing == null && own == null) {
            return failure("no node has joined under the name " + node);
        }
        if (listing == null
                || listing.node().peer().equals(self)
                || (own != null && own.link.isOpen() && !state.table().isCurrent())) {
            return answer(node, request);
        }
        Link link = fromPeers.get(listing.node().peer());
        return link == null
                ? failure("its peer " + listing.node().peer() + " is not linked to this one")
                : link.ask(node, request);
    }

    @Override
    public CompletableFuture<String> answer(String node, String request) {
        if (node.equals(ALL)) {
            return askOwn(request).thenApply(GSON::toJson);
        }
        JoinedNode own = joined.named(node);
        return own == null ? failure("it is cut off from its peer") : own.link.ask("", request);
    }

    /** For when the table cannot say where the nodes are. Returns what went wrong at each that was reached, or nothing, by name. */
    Map<String, String> askAllLinked(JolokiaRequest request) {
        List<CompletableFuture<Map<String, String>>> parts = new ArrayList<>(List.of(askOwn(request.json())));
        for (Link peer : fromPeers.values()) {
            parts.add(peer.ask(ALL, request.json())
                    .thenApply(text -> GSON.fromJson(text, new TypeToken<Map<String, String>>() {}))
                    .exceptionally(trouble -> Map.of()));
        }
        Map<String, String> all = new TreeMap<>();
        parts.forEach(part -> all.putAll(part.join()));
        return all;
    }

    private CompletableFuture<Map<String, String>> askOwn(String request) {
        Map<String, String> results = new ConcurrentHashMap<>();
        return CompletableFuture.allOf(joined.all().stream()
                        .map(each -> each.link
                                .ask("", request)
                                .thenAccept(text -> parse(text).orThrow())
                                .orTimeout(Frame.SILENCE.toMillis(), TimeUnit.MILLISECONDS)
                                .handle((done, trouble) ->
                                        results.put(each.node.name(), trouble == null ? "" : Failure.reason(trouble))))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> results);
    }

    private static CompletableFuture<String> failure(String why) {
        return CompletableFuture.failedFuture(new Failure(why));
    }

    /** On the thread of a link that another peer has opened, until it ends. */
    void serve(Link link, Hello hello) {
        URI peer = URI.create(hello.labels().get(Labels.NAME));
        fromPeers.put(peer, link);
        link.welcome();
        link.listen();
        fromPeers.remove(peer, link);
    }

    boolean isLinkedTo(URI peer) {
        return peer.equals(self) || fromPeers.containsKey(peer);
    }

    /** Keeps a link open to each other peer in the table. */
    void followPeers(List<URI> peers) {
        toPeers.entrySet().removeIf(each -> {
            boolean gone = !peers.contains(each.getKey());
            if (gone) {
                each.getValue().close();
            }
            return gone;
        });
        for (URI peer : peers) {
            if (!peer.equals(self) && !toPeers.containsKey(peer)) {
                Joiner joiner = new Joiner(List.of(peer), dialer, Map.of(Labels.NAME, self.toString()), this, executor);
                toPeers.put(peer, joiner);
                executor.execute(joiner);
            }
        }
    }

    @Override
    public void joined(URI peer) {
        problems.remove(peer);
    }

    @Override
    public void cutOff(Map<URI, String> found) {
        found.forEach((peer, why) -> {
            if (!why.equals(problems.put(peer, why))) {
                news.accept("there is no link to the peer " + peer + ": " + why);
            }
        });
    }
}
