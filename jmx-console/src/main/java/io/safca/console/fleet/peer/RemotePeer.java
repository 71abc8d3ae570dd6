package io.safca.console.fleet.peer;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.safca.console.connection.JolokiaClient;
import io.safca.console.connection.JolokiaClient.Answer;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.connection.Login;
import io.safca.console.connection.Target;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.Membership;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.History;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanCall;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/**
 * The peers, as a command calls them. A call goes first to one that has just said that it reaches the table, and to the next when
 * one does not answer; every call may be repeated.
 */
public final class RemotePeer implements Membership {
    private static final Gson GSON = new Gson();

    /** A change asks the nodes twice and writes to the table, each with a time limit of its own. */
    private static final Duration CHANGE_TAKES = Duration.ofSeconds(25);

    /** The peer that answered last has so long to itself, before the others are asked too. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private static final JolokiaRequest IS_CURRENT = JolokiaRequest.readByName(PeerMXBean.NAME, List.of("Current"));

    private final List<URI> urls;
    private final Supplier<Login> login;
    private final JolokiaClient client;
    private final Duration timeout;

    /** The ids of the revisions that a peer has made, or was sent and never answered for. */
    private final Set<String> perhapsMade = ConcurrentHashMap.newKeySet();

    /** The one that answered last. */
    private volatile URI url;

    public RemotePeer(List<URI> urls, Supplier<Login> login, Duration timeout) {
        this.urls = urls;
        this.login = login;
        this.client = new JolokiaClient(login.get().transport());
        this.timeout = timeout;
        this.url = urls.get(0);
    }

    /** Each node, as it is reached through a peer. */
    @Override
    public List<Member> read() {
        FleetStatus.OfNode[] nodes = ask(PeerMXBean::nodes, FleetStatus.OfNode[].class);
        return Stream.of(nodes)
                .map(node -> Member.behind(url, node.labels(), node.address()))
                .toList();
    }

    /** A peer that answers, as a fleet of its own that stands for all nodes. */
    public Membership asOneMember() {
        return () -> {
            call(IS_CURRENT, timeout, () -> {});
            return List.of(Member.at(url.toString()));
        };
    }

    public FleetStatus status() {
        return ask(PeerMXBean::status, FleetStatus.class);
    }

    public History history() {
        return ask(PeerMXBean::history, History.class);
    }

    /** One peer's refusal does not prove that nothing has changed, if the change has been at another before. */
    public ChangeOutcome revise(Revision asked, boolean dryRun) {
        JsonElement answer = call(
                request(peer -> peer.revise(GSON.toJson(asked), dryRun)),
                timeout.plus(CHANGE_TAKES),
                () -> perhapsMade.add(asked.id()));
        ChangeOutcome outcome = GSON.fromJson(answer.getAsString(), ChangeOutcome.class);
        if (outcome.revision() != null) {
            perhapsMade.add(asked.id());
        } else if (!dryRun && perhapsMade.contains(asked.id())) {
            return new ChangeOutcome(ChangeOutcome.Result.UNFINISHED, null, outcome.problem(), outcome.nodes());
        }
        return outcome;
    }

    public void order(Consumer<PeerMXBean> operation) {
        call(request(operation), timeout.plus(CHANGE_TAKES), () -> {});
    }

    private <T> T ask(Consumer<PeerMXBean> operation, Class<T> type) {
        return GSON.fromJson(call(request(operation), timeout, () -> {}).getAsString(), type);
    }

    private static JolokiaRequest request(Consumer<PeerMXBean> operation) {
        return JolokiaRequest.exec(PeerMXBean.NAME, MBeanCall.of(PeerMXBean.class, operation));
    }

    /** @param unanswered is run for each peer that may have got the request, and gave no answer */
    private JsonElement call(JolokiaRequest request, Duration limit, Runnable unanswered) {
        List<String> problems = new ArrayList<>();
        for (URI peer :
                Stream.concat(Stream.of(best()), urls.stream()).distinct().toList()) {
            try {
                Answer answer = send(peer, request, limit).join();
                if (answer.notFound()) {
                    throw new Failure(peer + " is no peer: a peer is `safca fleet serve` with no list of nodes");
                }
                url = peer;
                return answer.orThrow();
            } catch (CompletionException e) {
                Throwable trouble = e.getCause() instanceof Failure failure ? failure.getCause() : e.getCause();
                boolean refused = trouble instanceof ConnectException;
                if (!refused && !(trouble instanceof SSLHandshakeException)) {
                    unanswered.run();
                }
                problems.add(
                        e.getCause() instanceof Failure failure && !refused
                                ? String.valueOf(failure.getMessage())
                                : "the peer " + peer + " does not answer");
            }
        }
        throw new Failure(String.join("; ", problems));
    }

    /** The first to say that it reaches the table. If none does, one that answers, since the kill switch needs no table. */
    private URI best() {
        if (urls.size() == 1) {
            return url;
        }
        URI last = url;
        CompletableFuture<URI> current = new CompletableFuture<>();
        CompletableFuture<URI> answering = new CompletableFuture<>();
        Function<URI, CompletableFuture<Boolean>> ask = peer -> send(peer, IS_CURRENT, timeout)
                .thenApply(answer -> {
                    answering.complete(peer);
                    return answer.orThrow().getAsBoolean() && current.complete(peer);
                })
                .exceptionally(trouble -> false);
        List<CompletableFuture<Boolean>> asked = new ArrayList<>(List.of(ask.apply(last)));
        if (!asked.get(0)
                .copy()
                .completeOnTimeout(false, HEAD_START.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            urls.stream().filter(peer -> !peer.equals(last)).map(ask).forEach(asked::add);
        }
        CompletableFuture.anyOf(current, CompletableFuture.allOf(asked.toArray(CompletableFuture<?>[]::new)))
                .join();
        return current.getNow(answering.getNow(last));
    }

    private CompletableFuture<Answer> send(URI peer, JolokiaRequest request, Duration limit) {
        return client.send(Target.Jolokia.parse(peer.toString()), login.get(), request)
                .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public String toString() {
        return "the peer " + url;
    }
}
