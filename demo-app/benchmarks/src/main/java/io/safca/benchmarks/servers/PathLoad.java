package io.safca.benchmarks.servers;

import io.safca.benchmarks.scoreboard.workload.RunClock;
import io.safca.demo.load.Arrival;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Request;
import io.safca.demo.load.RequestOutcome;
import io.safca.demo.load.Trace;
import io.safca.servers.SampleClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Poisson arrivals on one path. It is open-loop: a request goes out when it is due, answered or not. */
record PathLoad(String path, List<LoadPhase> phases, long seed) {
    /** Twenty threads serve 200 requests a second on {@code /wait}. */
    static final double CALM_RATE = 130;

    static LoadPhase phase(LoadPhase.PhaseKind kind, long seconds, double rate) {
        return new LoadPhase(kind, Duration.ofSeconds(seconds), rate);
    }

    /** Returns once every request has been answered or has failed. */
    Trace play(SampleClient client) {
        ArrivalSchedule schedule = ArrivalSchedule.poisson(phases, seed);
        var requests = new ArrayList<CompletableFuture<Request>>();
        var clock = new RunClock();
        for (Arrival arrival : schedule.arrivals()) {
            clock.sleepUntil(arrival.nanos());
            long sent = clock.now();
            requests.add(client.send(path).handle((answer, failure) -> {
                RequestOutcome outcome = failure == null ? RequestOutcome.SERVED : RequestOutcome.UNANSWERED;
                return new Request(arrival, sent, outcome, clock.now(), /* newThread= */ false);
            }));
        }
        return new Trace(
                schedule, requests.stream().map(CompletableFuture::join).toList());
    }

    static String failed(Trace trace) {
        return trace.requests().stream()
                        .filter(request -> request.outcome() != RequestOutcome.SERVED)
                        .count()
                + " of " + trace.requests().size();
    }
}
