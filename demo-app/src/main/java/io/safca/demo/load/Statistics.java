package io.safca.demo.load;

import java.util.List;
import org.HdrHistogram.Histogram;

/** A summary of some requests. Response times cover the served ones, and are NaN if there are none. */
public record Statistics(
        int sent, int served, int dropped, int newThreads, double meanMillis, double p50Millis, double p99Millis) {

    public static Statistics of(List<Request> requests) {
        var nanos = new Histogram(3);
        int dropped = 0;
        int newThreads = 0;
        for (Request request : requests) {
            switch (request.outcome()) {
                case SERVED -> nanos.recordValue(request.responseNanos());
                case DROPPED -> dropped++;
                case UNANSWERED -> {}
            }
            newThreads += request.newThread() ? 1 : 0;
        }
        int served = (int) nanos.getTotalCount();
        double nanosPerMilli = served == 0 ? Double.NaN : 1e6;
        return new Statistics(
                requests.size(),
                served,
                dropped,
                newThreads,
                nanos.getMean() / nanosPerMilli,
                nanos.getValueAtPercentile(50) / nanosPerMilli,
                nanos.getValueAtPercentile(99) / nanosPerMilli);
    }

    public int unanswered() {
        return sent - served - dropped;
    }

    /** The share of the requests that were not served, whether dropped or unanswered. */
    public double lostPercent() {
        return 100.0 * (sent - served) / sent;
    }
}
