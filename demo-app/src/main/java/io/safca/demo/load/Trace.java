package io.safca.demo.load;

import io.safca.demo.figures.Percentiles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Every request of a finished load. A request belongs to the phase and interval in which it was due. */
public record Trace(ArrivalSchedule schedule, List<Request> requests) {
    public RequestSummary inPhase(int index) {
        return where(arrival -> arrival.phase() == index);
    }

    public RequestSummary during(LoadPhase.PhaseKind kind) {
        return where(arrival -> schedule.phases().get(arrival.phase()).kind() == kind);
    }

    private RequestSummary where(Predicate<Arrival> test) {
        return RequestSummary.of(requests.stream()
                .filter(request -> test.test(request.arrival()))
                .toList());
    }

    /** One summary for each interval from the start of the load to its end. */
    public List<RequestSummary> perInterval(Duration interval) {
        long nanos = interval.toNanos();
        Map<Long, List<Request>> groups = requests.stream()
                .collect(Collectors.groupingBy(request -> request.arrival().nanos() / nanos));
        return LongStream.range(0, (schedule.length().toNanos() + nanos - 1) / nanos)
                .mapToObj(index -> RequestSummary.of(groups.getOrDefault(index, List.of())))
                .toList();
    }

    /** The longest time between two served requests; empty if the silence at the end of the load is longer still. */
    public Optional<Duration> longestSilence() {
        long[] answers = requests.stream()
                .filter(request -> request.outcome() == RequestOutcome.SERVED)
                .mapToLong(Request::answeredNanos)
                .sorted()
                .toArray();
        long longest = 0;
        for (int i = 1; i < answers.length; i++) {
            longest = Math.max(longest, answers[i] - answers[i - 1]);
        }
        boolean ended = answers.length > 0 && schedule.length().toNanos() - answers[answers.length - 1] <= longest;
        return ended ? Optional.of(Duration.ofNanos(longest)) : Optional.empty();
    }

    /** The 99th percentile of how late requests were sent: it tells whether the machine carried the load. */
    public double sendLagP99Millis() {
        double[] millis = requests.stream()
                .mapToDouble(request -> (request.sentNanos() - request.arrival().nanos()) / 1e6)
                .toArray();
        return Percentiles.nearestRank(millis, 99);
    }
}
