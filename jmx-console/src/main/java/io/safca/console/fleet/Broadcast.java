package io.safca.console.fleet;

import com.google.gson.JsonElement;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.connection.Login;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * One question, put to every node again and again: a broadcast with feedback. Each asking is also the failure detector's ping.
 *
 * <p>A node has one request outstanding at most, which stays open after its timeout so that a late reply can clear the node.
 * A refresh waits only for nodes that can be expected in time, so one that is slow or suspected delays no other's answer.
 * Replies arrive on the client's threads, and each peer's monitor guards it; one thread at a time refreshes.
 */
public final class Broadcast<T> {
    private static final Duration OPEN_FOR = Duration.ofNanos(FailureDetector.CEILING);
    private static final long LOOK_EVERY = Duration.ofMillis(50).toNanos();

    /** A node with no history may take this many times as long as the latest of the others took. */
    private static final int STRAGGLER_FACTOR = 3;

    private final Fleet fleet;
    private final Function<Member, Question<T>> questions;
    private Map<Member, Peer> peers = Map.of();
    private boolean begun;

    /** The longest that a node has taken over its first answer; 0 before there is one. */
    private final AtomicLong slowestFirst = new AtomicLong();

    /** A request, and how to read the answer to it. That answer may come when a later question has been put. */
    public record Question<T>(JolokiaRequest request, Function<JsonElement, T> decode) {}

    Broadcast(Fleet fleet, Function<Member, Question<T>> questions) {
        this.fleet = fleet;
        this.questions = questions;
    }

    /** For a command that asks once. */
    public List<NodeReply<T>> refresh() {
        return refresh(fleet.timeouts().answer());
    }

    /**
     * The latest reply of each member, in their order. One that has not come within {@code longestWait} shows at the next
     * refresh; meanwhile the one before it stands, until the node is suspected. The first refresh waits for every node that is
     * not.
     */
    public synchronized List<NodeReply<T>> refresh(Duration longestWait) {
        Map<Member, Peer> next = new LinkedHashMap<>();
        for (Member member : fleet.members()) {
            Peer known = peers.get(member);
            next.put(member, known == null ? new Peer(member) : known);
        }
        peers = next;
        long began = fleet.now();
        long wait = begun ? longestWait.toNanos() : Long.MAX_VALUE;
        begun = true;
        Function<Member, Login> logins = fleet.logins();
        List<Peer> expected = new ArrayList<>();
        for (Peer peer : next.values()) {
            if (peer.ask(logins, wait)) {
                expected.add(peer);
            }
        }
        expected.forEach(peer -> peer.await(began, wait));
        return next.values().stream().map(Peer::latest).toList();
    }

    /**
     * Sends a last request to each node that is not suspected, and waits for them up to the timeout. A node gets it only when it
     * has answered the one before, which could otherwise overtake it.
     */
    public synchronized void endWith(JolokiaRequest last) {
        Function<Member, Login> logins = fleet.logins();
        Duration limit = fleet.timeouts().answer();
        peers.values().stream()
                .filter(peer -> !peer.suspected())
                .map(peer -> peer.exchange
                        .thenCompose(unused -> fleet.send(peer.member, logins, last, json -> json, limit))
                        .completeOnTimeout(
                                new NodeReply.Missing<>(peer.member, Fleet.silence(limit.toNanos())),
                                limit.toMillis(),
                                TimeUnit.MILLISECONDS))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** The median of the nodes' usual round trips; the shorter, of two. */
    public synchronized Duration typicalRoundTrip() {
        long[] trips = peers.values().stream()
                .mapToLong(Peer::usualRoundTrip)
                .filter(trip -> trip > 0)
                .sorted()
                .toArray();
        return Duration.ofNanos(trips.length == 0 ? 0 : trips[(trips.length - 1) / 2]);
    }

    /** How long the slowest of those nodes may take before it is suspected. */
    public synchronized Duration longestTimeout(Collection<Member> nodes) {
        return Duration.ofNanos(peers.values().stream()
                .filter(peer -> nodes.contains(peer.member))
                .mapToLong(Peer::timeout)
                .max()
                .orElse(0));
    }

    private long firstTimeout() {
        long limit = fleet.timeouts().answer().toNanos();
        long slowest = slowestFirst.get();
        return slowest == 0
                ? limit
                : Math.min(limit, Math.max(fleet.timeouts().straggler().toNanos(), STRAGGLER_FACTOR * slowest));
    }

    private final class Peer {
        private final Member member;
        private final FailureDetector detector = new FailureDetector();
        private NodeReply<T> latest;
        private boolean outstanding;
        private long askedAt;

        /** Guarded by the broadcast: it is done when the latest request has been answered or given up. */
        private CompletableFuture<?> exchange = CompletableFuture.completedFuture(this);

        Peer(Member member) {
            this.member = member;
            this.latest = new NodeReply.Missing<>(member, "it has not answered yet");
        }

        /** Returns whether its reply is worth waiting for. */
        boolean ask(Function<Member, Login> logins, long wait) {
            boolean expected;
            synchronized (this) {
                if (outstanding) {
                    return false;
                }
                outstanding = true;
                askedAt = fleet.now();
                expected = !detector.suspected() && detector.usualRoundTrip() <= wait;
            }
            Duration open = Collections.max(List.of(OPEN_FOR, fleet.timeouts().answer()));
            Question<T> question = questions.apply(member);
            exchange = fleet.send(member, logins, question.request, question.decode, open)
                    .thenAccept(this::hear);
            return expected;
        }

        private synchronized void hear(NodeReply<T> reply) {
            long roundTrip = fleet.now() - askedAt;
            outstanding = false;
            latest = reply;
            notifyAll();
            if (reply instanceof NodeReply.Missing) {
                suspect(reply.why());
                return;
            }
            if (!detector.hasHistory() && !detector.suspected()) {
                slowestFirst.accumulateAndGet(roundTrip, Math::max);
            }
            if (detector.replied(roundTrip)) {
                fleet.tell(member.name() + " is cleared: it answered in " + TimeUnit.NANOSECONDS.toMillis(roundTrip)
                        + " ms, and its timeout is " + TimeUnit.NANOSECONDS.toMillis(detector.timeout()) + " ms");
            }
        }

        /** In short steps, since the timeout of a node with no history falls as others answer. */
        synchronized void await(long began, long wait) {
            try {
                for (long left; outstanding && (left = Math.min(timeLeft(), wait - (fleet.now() - began))) > 0; ) {
                    TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, LOOK_EVERY));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        synchronized boolean suspected() {
            return detector.suspected();
        }

        synchronized long usualRoundTrip() {
            return detector.usualRoundTrip();
        }

        synchronized NodeReply<T> latest() {
            if (outstanding && !detector.suspected() && timeLeft() <= 0) {
                latest = new NodeReply.Missing<>(member, Fleet.silence(timeout()));
                suspect(latest.why());
            }
            return latest;
        }

        private void suspect(String why) {
            if (detector.suspect()) {
                fleet.tell(member.name() + " is suspected: " + why);
            }
        }

        synchronized long timeout() {
            return detector.hasHistory() ? detector.timeout() : firstTimeout();
        }

        private long timeLeft() {
            return timeout() - (fleet.now() - askedAt);
        }
    }
}
