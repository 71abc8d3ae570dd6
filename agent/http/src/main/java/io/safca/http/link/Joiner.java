package io.safca.http.link;

import com.google.gson.Gson;
import io.safca.protocol.Text;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node's end of the link. It keeps one to some peer for as long as it is open, and answers that peer's requests.
 *
 * <p>Peers are tried in a random order, which spreads nodes over them, with the one just lost last. A peer names the others, so
 * one that is added later is used too. When none will have the node, it tries again after a pause that grows to a few seconds.
 * One thread runs it, and only reads: answers are made and written on the executor, so a slow one delays no other, and a peer
 * that falls silent is always noticed.
 */
public final class Joiner implements Runnable, AutoCloseable {
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 3000;

    private final List<URI> given;
    private final Dialer dialer;
    private final Map<String, String> labels;
    private final Node node;
    private final Executor executor;
    private final String secret = UUID.randomUUID().toString();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Socket socket;

    /** These belong to the running thread. */
    private List<URI> learned = List.of();

    private @Nullable URI sentTo;
    private boolean welcomed;

    /** What is at this end. */
    public interface Node {
        /** The answer to a Jolokia request. It is called on the executor, and may be slow. */
        CompletableFuture<String> answer(String to, String request);

        /** It has the fleet's settings from that peer. */
        default void joined(URI peer) {}

        /** A link has ended, and another peer is about to be tried. */
        default void left(URI peer, String why) {}

        /** Every peer has been tried, with these results. It goes on trying. */
        default void cutOff(Map<URI, String> problems) {}
    }

    public Joiner(List<URI> peers, Dialer dialer, Map<String, String> labels, Node node, Executor executor) {
        this.given = peers;
        this.dialer = dialer;
        this.labels = labels;
        this.node = node;
        this.executor = executor;
    }

    @Override
    public void run() {
        URI lost = null;
        for (int failedRounds = 0; isOpen(); ) {
            try {
                lost = round(lost, /* lastResort= */ failedRounds > 0);
            } catch (RuntimeException | OutOfMemoryError e) {
                lost = null; // A full heap may pass.
            }
            failedRounds = lost == null ? failedRounds + 1 : 0;
            pause(Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failedRounds, Byte.SIZE)));
        }
    }

    /** Tries each peer until one has had the node, and returns that one when its link has ended; null if none would. */
    private @Nullable URI round(@Nullable URI lost, boolean lastResort) {
        URI wanted = sentTo;
        sentTo = null;
        List<URI> peers = new ArrayList<>(
                Stream.of(given, learned, Stream.ofNullable(wanted).toList())
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
        Collections.shuffle(peers, ThreadLocalRandom.current());
        peers.sort(Comparator.comparingInt(peer -> peer.equals(wanted) ? -1 : peer.equals(lost) ? 1 : 0));
        Map<URI, String> problems = new TreeMap<>();
        for (URI peer : peers) {
            welcomed = false;
            String why = attend(
                    peer,
                    new Hello(Frame.PROTOCOL, secret, labels, lastResort, wanted != null && !peer.equals(wanted)));
            if (!isOpen()) {
                return null;
            }
            if (welcomed) {
                node.left(peer, why);
                return peer;
            }
            problems.put(peer, why);
        }
        node.cutOff(problems);
        return null;
    }

    /** Returns why the link has ended, or was never made. */
    private String attend(URI peer, Hello hello) {
        try (Socket opened = Dialer.unconnected()) {
            socket = opened;
            if (!isOpen()) {
                return "it is closed";
            }
            Dialer.Streams link = dialer.open(opened, peer);
            Outbox outbox = new Outbox(link.out(), executor, () -> closeQuietly(opened));
            outbox.send(new Frame(Frame.Kind.HELLO, 0, new Gson().toJson(hello)));
            return listen(peer, link.in(), outbox);
        } catch (SocketTimeoutException e) {
            return "it does not answer";
        } catch (EOFException e) {
            return "it closed the connection";
        } catch (UnknownHostException e) {
            return "its host is not known";
        } catch (Exception e) {
            return Text.plain(Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private String listen(URI peer, DataInputStream in, Outbox outbox) throws IOException {
        while (true) {
            Frame frame = Frame.read(in);
            switch (frame.kind()) {
                case PING -> {
                    outbox.send(new Frame(Frame.Kind.PONG, frame.id(), ""));
                    learned = dialer.path().equals(Frame.NODE_PATH) ? urlsIn(frame.text()) : learned;
                }
                case REQUEST -> executor.execute(() -> answer(frame, outbox));
                case WELCOME -> {
                    welcomed = true;
                    node.joined(peer);
                }
                case LEAVE -> {
                    sentTo = urlsIn(frame.to()).stream().findFirst().orElse(null);
                    return Text.plain(frame.text());
                }
                case HELLO, PONG, ANSWER, FAILURE -> throw new IOException("it is no peer");
            }
        }
    }

    private static List<URI> urlsIn(String text) {
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split(" ")).map(URI::create).toList();
    }

    private void answer(Frame request, Outbox outbox) {
        CompletableFuture<String> answer;
        try {
            answer = node.answer(request.to(), request.text());
        } catch (RuntimeException | Error e) {
            answer = CompletableFuture.failedFuture(e);
        }
        var unused = answer.whenComplete((text, trouble) -> outbox.send(
                trouble == null
                        ? new Frame(Frame.Kind.ANSWER, request.id(), text)
                        : new Frame(Frame.Kind.FAILURE, request.id(), reason(trouble))));
    }

    private static String reason(Throwable trouble) {
        Throwable cause =
                trouble instanceof CompletionException && trouble.getCause() != null ? trouble.getCause() : trouble;
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }

    /** At random within the time, so that the nodes of a dead peer do not all arrive at once. */
    private void pause(long millis) {
        try {
            var unused = closed.await(ThreadLocalRandom.current().nextLong(millis / 2, millis), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            // Some applications interrupt every thread.
        }
    }

    private boolean isOpen() {
        return closed.getCount() > 0;
    }

    @Override
    public void close() {
        closed.countDown();
        closeQuietly(socket);
    }

    private static void closeQuietly(@Nullable Socket socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            // It is closed all the same.
        }
    }
}
