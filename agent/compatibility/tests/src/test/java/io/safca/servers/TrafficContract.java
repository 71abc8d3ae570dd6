package io.safca.servers;

import static io.safca.servers.Answer.Status.SERVED;
import static io.safca.servers.SampleServer.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Traffic that holding could harm. It is served alike on a bare JVM and with the agent, each of which has a subclass. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TrafficContract {
    private static final int MANY = 3 * THREADS;

    private SampleProcess server;

    abstract SampleProcess start(SampleServer sample, String... flags) throws IOException;

    /** Changes the agent's settings for the request pool, if there is an agent. */
    abstract void set(SampleProcess server, String... settings) throws IOException;

    /** Waits until the agent, if there is one, has taken the endpoint for slow. */
    abstract void awaitSlow(SampleProcess server, String path) throws IOException;

    /** Waits until the agent, if there is one, has found a thread for every request in the queue. */
    abstract void awaitReplacements(SampleProcess server) throws IOException;

    @BeforeAll
    void startSpringBoot() throws IOException {
        server = start(SampleServer.SPRING_BOOT);
    }

    @AfterAll
    void stop() throws IOException {
        try (SampleProcess stopped = server) {
            TestServers.assertCleanLog(stopped);
        }
    }

    /** Returns once all of them wait for the news. */
    private List<CompletableFuture<String>> subscribe(String path, int times) throws IOException {
        long expected = server.timesPrinted("subscribed") + times;
        List<CompletableFuture<String>> requests = server.client().send(path, times);
        Waits.until(times + " requests of " + path, () -> server.timesPrinted("subscribed") == expected);
        return requests;
    }

    private List<String> publishTo(List<CompletableFuture<String>> subscribers) {
        server.client().send("/publish").join();
        return subscribers.stream().map(CompletableFuture::join).toList();
    }

    @Test
    void blockingLongPollsOnAllThreadsButOneMissNoNews() throws IOException {
        var polls = new ArrayList<>(subscribe("/poll", THREADS / 2));
        awaitSlow(server, "/poll");
        polls.addAll(subscribe("/poll", THREADS / 2 - 1));

        assertThat(publishTo(polls)).containsOnly("news");
    }

    @Test
    void moreLongPollsThanThreadsTakeTurns() {
        assertThat(server.client().clump("/brief-poll", 2 * THREADS + 1)).containsOnly("nothing");
    }

    @Test
    void asynchronousServletsKeepNoPlace() throws IOException {
        set(server, "limit POST /deferred=1");

        assertThat(publishTo(subscribe("/deferred", MANY))).containsOnly("news");
    }

    @Test
    void serverSentEventsKeepNoPlace() throws IOException {
        set(server, "limit POST /events=1");

        assertThat(publishTo(subscribe("/events", MANY))).containsOnly("data:hello\n\ndata:news\n\n");
    }

    @Test
    void webSocketsKeepNoPlace() throws IOException {
        set(server, "limit GET /echo=1");
        var echoes = new ConcurrentLinkedQueue<String>();
        var listener = new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                echoes.add(text.toString());
                return WebSocket.Listener.super.onText(socket, text, last);
            }
        };
        List<CompletableFuture<WebSocket>> opening = Stream.generate(
                        () -> server.http().webSocket("/echo", listener))
                .limit(MANY)
                .toList();
        List<WebSocket> sockets = opening.stream().map(CompletableFuture::join).toList();

        sockets.forEach(socket -> socket.sendText("!", true).join());

        Waits.until("every echo", () -> echoes.size() == MANY);
        sockets.forEach(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join());
    }

    /** The first few teach the agent their run time. Of the others, some wait for longer than the deadline. */
    @Test
    void downloadsThatOutlastTheDeadlineAreAllServed() throws IOException {
        set(server, "deadline=200ms", "late=refuse");
        try {
            for (int downloads : List.of(5, 2 * THREADS + 1)) {
                var responses = Stream.generate(() -> server.http().exchange("/download", BodyHandlers.discarding()))
                        .limit(downloads)
                        .toList();
                assertThat(responses).map(CompletableFuture::join).allSatisfy(response -> {
                    assertThat(response.statusCode()).isEqualTo(200);
                    assertThat(response.headers().firstValueAsLong("Content-Length"))
                            .hasValue(2 << 20);
                });
            }
        } finally {
            set(server, "deadline=default", "late=default");
        }
    }

    @Test
    void aSlowEndpointCanCallItselfOnTheLastThread() throws IOException {
        List<CompletableFuture<String>> relays = subscribe("/relay", THREADS - 1);
        awaitSlow(server, "/relay");

        assertThat(publishTo(relays)).containsOnly("news");
    }

    /** Each has had half of the threads to itself before. */
    @Test
    void tenEndpointsOnOnePartnerSendItAtMostTwiceTheSize() throws IOException {
        List<String> paths = "abcdefghij"
                .chars()
                .mapToObj(letter -> "/lock-" + (char) letter)
                .toList();
        for (String path : paths) {
            for (int round = 0; round < 2; round++) {
                var brief = new HungLock(server);
                brief.block(path, THREADS / 2);
                assertThat(brief.releaseAndAwait()).containsOnly(SERVED);
            }
        }
        var hang = new HungLock(server);

        for (int round = 0; round < 10; round++) {
            paths.forEach(path -> hang.send(path, 1));
        }
        Waits.until("every thread to block", () -> hang.callers() >= THREADS);
        awaitReplacements(server);
        long callers = hang.callers();

        assertThat(hang.releaseAndAwait()).containsOnly(SERVED);
        assertThat(callers).isLessThanOrEqualTo(2 * THREADS);
        assertThat(hang.callers()).isEqualTo(100);
    }

    @Test
    void aBoundedQueueStillRejects() throws IOException {
        int capacity = 10;
        try (SampleProcess bounded = start(SampleServer.HTTP_SERVER, "-Dqueue=" + capacity)) {
            TestServers.warmUp(bounded, "/lock", 5);
            var hang = new HungLock(bounded);
            for (int i = 0; i < THREADS / 5; i++) {
                hang.block("/lock", 5);
            }
            awaitSlow(bounded, "/lock");

            hang.send("/lock", MANY);

            Waits.until(
                    "all to be rejected but a second size and the queue",
                    () -> rejected(bounded) >= MANY - THREADS - capacity);
            hang.release();
            Waits.until(
                    "the others to be answered", () -> hang.responses().size() + rejected(bounded) >= THREADS + MANY);
            assertThat(hang.responses())
                    .hasSizeGreaterThanOrEqualTo(THREADS + capacity)
                    .containsOnly(SERVED);
        }
    }

    private static long rejected(SampleProcess server) throws IOException {
        return server.timesPrinted("rejected a connection");
    }
}
