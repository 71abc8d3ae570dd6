package io.safca.console.fleet;

import com.google.gson.JsonElement;
import io.safca.console.connection.JolokiaClient;
import io.safca.console.connection.JolokiaClient.Answer;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.connection.Login;
import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The nodes, and the means to ask all of them at once. It keeps nothing that a node needs. */
public final class Fleet {

    /** Why a node lacks the Fleet MBean. */
    public static final String NO_MBEAN = "it is itself a fleet";

    private final Sender sender;
    private final Supplier<List<Member>> members;
    private final Supplier<Login> login;
    private final Timeouts timeouts;
    private final LongSupplier nanoClock;
    private volatile Consumer<String> listener = line -> {};

    /**
     * How long to wait.
     *
     * @param answer for a change, and for the first answer of all
     * @param straggler at least, for the first reading of a node when others have answered
     */
    public record Timeouts(Duration answer, Duration straggler) {}

    private interface Sender {
        CompletableFuture<Answer> send(Member node, Login login, JolokiaRequest request);
    }

    /** Throws a {@link Failure} if the membership or the password cannot be read. There may be no member. */
    public Fleet(Membership membership, Supplier<Login> login, Timeouts timeouts) {
        this(membership, login, timeouts, System::nanoTime);
    }

    /** The clock times the nodes' answers, and so decides when one is suspected. */
    Fleet(Membership membership, Supplier<Login> login, Timeouts timeouts, LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.members = new MemberList(membership, this::tell)::members;
        this.login = login;
        this.timeouts = timeouts;
        JolokiaClient client = new JolokiaClient(login.get().transport());
        this.sender = (node, own, request) -> client.send(node.target(), own, request);
    }

    /** The nodes that have joined, as a peer reaches them: over links, which need no login. */
    public Fleet(
            Supplier<List<Member>> members,
            Timeouts timeouts,
            BiFunction<Member, JolokiaRequest, CompletableFuture<Answer>> links) {
        this.nanoClock = System::nanoTime;
        this.members = members;
        this.login = () -> Login.NONE;
        this.timeouts = timeouts;
        this.sender = (node, none, request) -> links.apply(node, request);
    }

    /** They follow their source, a second or so behind it. */
    public List<Member> members() {
        return members.get();
    }

    /** Throws the first node's {@link Failure} if no node can be sent its password, which no amount of waiting would mend. */
    public void requireAnyLogin() {
        Function<Member, Login> logins = logins();
        Failure first = null;
        for (Member node : members()) {
            try {
                logins.apply(node).requireProtected(node.target());
                return;
            } catch (Failure e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    public Timeouts timeouts() {
        return timeouts;
    }

    /** Hears, on any thread, of each suspicion and rectification, and of a membership that cannot be read. */
    public void onNews(Consumer<String> listener) {
        this.listener = listener;
    }

    long now() {
        return nanoClock.getAsLong();
    }

    void tell(String news) {
        listener.accept(news);
    }

    /** For a question that is asked again and again. {@code decode} runs on any thread; what it throws makes a refusal. */
    public <T> Broadcast<T> watch(JolokiaRequest request, Function<JsonElement, T> decode) {
        var question = new Broadcast.Question<>(request, decode);
        return watch(member -> question);
    }

    /** The same, with a question that is made anew for each node, each time. */
    public <T> Broadcast<T> watch(Function<Member, Broadcast.Question<T>> question) {
        return new Broadcast<>(this, question);
    }

    /** Asks those nodes at once, and gives each the whole timeout. The replies are in their order. */
    public <T> List<NodeReply<T>> ask(
            List<Member> nodes, Function<Member, JolokiaRequest> request, Function<JsonElement, T> decode) {
        return ask(nodes, request, decode, timeouts.answer);
    }

    /** The same, for a caller that cannot wait so long. */
    public <T> List<NodeReply<T>> ask(
            List<Member> nodes,
            Function<Member, JolokiaRequest> request,
            Function<JsonElement, T> decode,
            Duration limit) {
        Function<Member, Login> logins = logins();
        return nodes.stream().map(node -> send(node, logins, request.apply(node), decode, limit)).toList().stream()
                .map(CompletableFuture::join)
                .toList();
    }

    /** For one round: the fleet's password is read once, and a node's own when it is asked. */
    Function<Member, Login> logins() {
        try {
            Login shared = login.get();
            return node -> node.passwordFile() == null
                    ? shared
                    : Login.read(shared.user(), node.passwordFile()).over(shared.transport());
        } catch (Failure unreadable) {
            return node -> {
                throw unreadable;
            };
        }
    }

    /** It ends within the limit, and never exceptionally. */
    <T> CompletableFuture<NodeReply<T>> send(
            Member node,
            Function<Member, Login> logins,
            JolokiaRequest request,
            Function<JsonElement, T> decode,
            Duration limit) {
        try {
            return sender.send(node, logins.apply(node), request)
                    .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                    .handle((answer, trouble) -> trouble == null
                            ? decoded(node, answer, decode)
                            : new NodeReply.Missing<>(
                                    node,
                                    trouble instanceof TimeoutException
                                            ? silence(limit.toNanos())
                                            : String.valueOf((trouble instanceof CompletionException
                                                                    && trouble.getCause() != null
                                                            ? trouble.getCause()
                                                            : trouble)
                                                    .getMessage())));
        } catch (Failure | IllegalArgumentException e) {
            return CompletableFuture.completedFuture(new NodeReply.Missing<>(node, String.valueOf(e.getMessage())));
        }
    }

    static String silence(long nanos) {
        return "no answer within " + TimeUnit.NANOSECONDS.toMillis(nanos) + " ms";
    }

    private static <T> NodeReply<T> decoded(Member node, Answer answer, Function<JsonElement, T> decode) {
        try {
            return new NodeReply.Answered<>(node, decode.apply(answer.orThrow()));
        } catch (RuntimeException e) {
            return new NodeReply.Refused<>(node, Failure.describe(e), answer.notFound());
        }
    }
}
