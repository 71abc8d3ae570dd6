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
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The peers, as a command calls them. Any will do, so a call goes to the next when one does not answer; every call may be repeated. */
public final class RemotePeer implements Membership {
    private static final Gson GSON = new Gson();

    /** A change asks the nodes twice and writes to the table, each with a time limit of its own. */
    private static final Duration CHANGE_TAKES = Duration.ofSeconds(25);

    private final List<URI> urls;
    private final Supplier<Login> login;
    private final JolokiaClient client;
    private final Duration timeout;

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
        FleetStatus.OfNode[] nodes = ask(PeerMXBean::nodes, FleetStatus.OfNode[].class, timeout);
        return Stream.of(nodes)
                .map(node -> Member.behind(url, node.labels(), node.address()))
                .toList();
    }

    /** A peer that answers, as a fleet of its own that stands for all nodes. */
    public Membership asOneMember() {
        return () -> {
            call(JolokiaRequest.readByName(PeerMXBean.NAME, List.of("Peers")), timeout);
            return List.of(Member.at(url.toString()));
        };
    }

    public FleetStatus status() {
        return ask(PeerMXBean::status, FleetStatus.class, timeout);
    }

    public History history() {
        return ask(PeerMXBean::history, History.class, timeout);
    }

    public ChangeOutcome revise(Revision asked, boolean dryRun) {
        return ask(peer -> peer.revise(GSON.toJson(asked), dryRun), ChangeOutcome.class, timeout.plus(CHANGE_TAKES));
    }

    public void order(Consumer<PeerMXBean> operation) {
        call(request(operation), timeout.plus(CHANGE_TAKES));
    }

    private <T> T ask(Consumer<PeerMXBean> operation, Class<T> type, Duration limit) {
        return GSON.fromJson(call(request(operation), limit).getAsString(), type);
    }

    private static JolokiaRequest request(Consumer<PeerMXBean> operation) {
        return JolokiaRequest.exec(PeerMXBean.NAME, MBeanCall.of(PeerMXBean.class, operation));
    }

    private JsonElement call(JolokiaRequest request, Duration limit) {
        List<String> problems = new ArrayList<>();
        for (URI peer : Stream.concat(Stream.of(url), urls.stream()).distinct().toList()) {
            try {
                Answer answer = client.send(Target.Jolokia.parse(peer.toString()), login.get(), request)
                        .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
                if (answer.notFound()) {
                    throw new Failure(peer + " is no peer: a peer is `safca fleet serve` with no list of nodes");
                }
                url = peer;
                return answer.orThrow();
            } catch (CompletionException e) {
                problems.add(
                        e.getCause() instanceof Failure failure && !(failure.getCause() instanceof ConnectException)
                                ? String.valueOf(failure.getMessage())
                                : "the peer " + peer + " does not answer");
            }
        }
        throw new Failure(String.join("; ", problems));
    }

    @Override
    public String toString() {
        return "the peer " + url;
    }
}
