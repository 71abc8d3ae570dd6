package io.safca.demo.load;

import io.safca.demo.figures.Percentiles;
import java.util.List;
import org.apache.commons.statistics.descriptive.Mean;

/** A summary of some requests. Response times cover the served ones, and are NaN if there are none. */
public record RequestSummary(
        int sent, int served, int dropped, int newThreads, double meanMillis, double p50Millis, double p99Millis) {

    public static RequestSummary of(List<Request> requests) {
        double[] millis = requests.stream()
                .filter(request -> request.outcome() == RequestOutcome.SERVED)
                .mapToDouble(request -> request.responseNanos() / 1e6)
                .toArray();
        return new RequestSummary(
                requests.size(),
                millis.length,
                (int) requests.stream()
                        .filter(request -> request.outcome() == RequestOutcome.DROPPED)
                        .count(),
                (int) requests.stream().filter(Request::newThread).count(),
                Mean.of(millis).getAsDouble(),
                Percentiles.nearestRank(millis, 50),
                Percentiles.nearestRank(millis, 99));
    }

    public int unanswered() {
        return sent - served - dropped;
    }

    /** The share of the requests that were not served, whether dropped or unanswered. */
    public double lostPercent() {
        return 100.0 * (sent - served) / sent;
    }
}
