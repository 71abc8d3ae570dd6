package io.safca.console.fleet.peer;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import io.safca.console.text.Failure;
import io.safca.http.link.Frame;
import io.safca.http.link.Hello;
import io.safca.http.link.Outbox;
import io.safca.protocol.Text;
import io.safca.protocol.fleet.Labels;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A peer's end of a link, to a node or to another peer. The thread that made it reads it; any thread may ask, and none waits.
 * {@link Links} pings it, and closes it when it falls silent.
 */
final class Link {
    /** No caller waits longer, and a request that is never answered must not stay here. */
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(60);

    private final DataInputStream in;
    private final Outbox outbox;
    private final Thread reader = Thread.currentThread();
    private final Map<Long, CompletableFuture<String>> asked = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();

    private volatile long heardAt = System.nanoTime();

    /** When the latest ping that was answered had been sent. The other end gives up no sooner than a silence after that. */
    private volatile long confirmedAt = heardAt;

    private volatile boolean dismissed;
    private volatile boolean ended;

    Link(InputStream in, OutputStream out, Executor executor) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.outbox = new Outbox(out, executor, reader::interrupt);
    }

    /** Throws an {@link IllegalArgumentException} for one that cannot be accepted. */
    Hello readHello() throws IOException {
        Frame first = Frame.read(in);
        try {
            Hello hello = new Gson().fromJson(first.text(), Hello.class);
            if (first.kind() != Frame.Kind.HELLO || hello.protocol() != Frame.PROTOCOL) {
                throw new IllegalArgumentException(
                        "the peer speaks version " + Frame.PROTOCOL + " of the link's protocol, and the node another");
            }
            Objects.requireNonNull(hello.secret());
            Objects.requireNonNull(hello.labels().get(Labels.NAME));
            return hello;
        } catch (JsonParseException | NullPointerException e) {
            throw new IOException("it is no node", e);
        }
    }

    /** Hands out the answers as they come, until the link ends. */
    void listen() {
        try {
            while (true) {
                Frame frame = Frame.read(in);
                heardAt = System.nanoTime();
                CompletableFuture<String> waiting = asked.get(frame.id());
                if (frame.kind() == Frame.Kind.PONG) {
                    confirmedAt = frame.id();
                } else if (waiting != null && frame.kind() == Frame.Kind.ANSWER) {
                    waiting.complete(frame.text());
                } else if (waiting != null) {
                    waiting.completeExceptionally(new Failure(Text.plain(frame.text())));
                }
            }
        } catch (IOException e) {
            ended = true;
            asked.values().forEach(Link::fail);
        }
    }

    /** It fails with a {@link Failure}, or a timeout. */
    CompletableFuture<String> ask(String to, String request) {
        long id = ids.incrementAndGet();
        CompletableFuture<String> answer = new CompletableFuture<>();
        asked.put(id, answer);
        var unused = answer.orTimeout(LONGEST_ANSWER.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((text, trouble) -> asked.remove(id));
        if (ended) {
            fail(answer);
        } else {
            outbox.send(new Frame(Frame.Kind.REQUEST, id, to, request));
        }
        return answer;
    }

    private static void fail(CompletableFuture<String> answer) {
        answer.completeExceptionally(new Failure("its link has ended"));
    }

    void welcome() {
        outbox.send(new Frame(Frame.Kind.WELCOME, 0, ""));
    }

    /** The other end then closes it. */
    void dismiss(String why, @Nullable URI to) {
        dismissed = true;
        outbox.send(new Frame(Frame.Kind.LEAVE, 0, Objects.toString(to, ""), why));
    }

    void pingOrClose(String peers) {
        long now = System.nanoTime();
        if (now - heardAt > Frame.SILENCE.toNanos()) {
            dismissed = true;
            reader.interrupt();
        } else if (!dismissed) {
            outbox.send(new Frame(Frame.Kind.PING, now, peers));
        }
    }

    boolean isOpen() {
        return !ended && !dismissed;
    }

    /** Just after its end: whether the other side closed it with no cause to, as the system does for a process that has ended. */
    boolean wasHungUp() {
        return !dismissed && System.nanoTime() - confirmedAt < Frame.SILENCE.toNanos();
    }
}
