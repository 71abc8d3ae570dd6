package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.scoreboard.workload.RunClock;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Plays a trial's requests. It is open-loop: a request goes out when it is due, answered or not. */
final class MixedLoad {
    /** A caller hangs up after this time, which bounds the open connections of a long incident. */
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(15);

    /** Java 17's client cannot be closed, so all runs share one. */
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();

    interface StageListener {
        void begins(Stage stage) throws IOException;
    }

    private final URI service;
    private final IncidentTrial trial;

    MixedLoad(URI service, IncidentTrial trial) {
        this.service = service;
        this.trial = trial;
    }

    /** Asks each endpoint once. Its first request loads classes and opens connections, and would leave a backlog. */
    void prime() throws IOException, InterruptedException {
        for (ServiceEndpoint endpoint : trial.row().endpoints()) {
            int status = HTTP.send(get(endpoint, Waits.LIMIT), BodyHandlers.discarding())
                    .statusCode();
            if (status != 200) {
                throw new IOException("the first request for " + endpoint.path() + " got status " + status);
            }
        }
    }

    /** Returns as soon as no answer can be in time any more. */
    List<Exchange> play(StageListener listener) throws IOException {
        List<PlannedRequest> plan = trial.plan();
        Conditions conditions = trial.conditions();
        var pending = new ArrayList<Pending>(plan.size());
        var clock = new RunClock();
        for (Stage stage : Stage.values()) {
            listener.begins(stage);
            while (pending.size() < plan.size() && plan.get(pending.size()).stage() == stage) {
                PlannedRequest request = plan.get(pending.size());
                clock.sleepUntil(request.dueNanos());
                pending.add(send(request, clock));
            }
            clock.sleepUntil(
                    conditions.startOf(stage).plus(conditions.lengthOf(stage)).toNanos());
        }
        clock.sleep(Exchange.DEADLINE.toNanos());
        return pending.stream()
                .map(each -> each.answer().getNow(each.unanswered()))
                .toList();
    }

    private record Pending(Exchange unanswered, CompletableFuture<Exchange> answer) {}

    private Pending send(PlannedRequest request, RunClock clock) {
        Exchange unanswered = Exchange.unanswered(request, clock.now());
        return new Pending(
                unanswered,
                HTTP.sendAsync(get(request.endpoint(), REQUEST_TIMEOUT), BodyHandlers.discarding())
                        .handle((answer, failure) -> failure != null
                                ? unanswered
                                : new Exchange(request, unanswered.sentNanos(), answer.statusCode(), clock.now())));
    }

    private HttpRequest get(ServiceEndpoint endpoint, Duration timeout) {
        return HttpRequest.newBuilder(service.resolve(endpoint.path()))
                .timeout(timeout)
                .build();
    }
}
