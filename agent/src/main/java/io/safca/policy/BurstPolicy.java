package io.safca.policy;

import static io.safca.model.Text.duration;
import static io.safca.model.Text.number;
import static io.safca.model.Threshold.RATE_RISE;
import static io.safca.model.Threshold.RESPONSE_RISE;

import io.safca.model.Architecture;
import io.safca.model.Decision;
import io.safca.model.Nanos;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.model.Thresholds;
import org.jspecify.annotations.Nullable;

/**
 * SAFCA-A and SAFCA-B: DTC from the interval in which both the arrival rate and the response time jump, until the rate
 * falls back. They differ only in their {@link RateTest}.
 *
 * <p>Tasks that queue in one interval finish in the next, so the response may rise one interval after the rate. And noise
 * can look like a fall in mid-burst, so the rate must also be back within x of what it was before the burst.
 */
final class BurstPolicy implements Policy {
    private final long interval;
    private final RateTest test;
    private final double rateRise;
    private final double responseRise;

    private long elapsed;
    private long arrivals;
    private double responseSum;
    private long responses;

    private double lastResponse;
    private @Nullable Calm before;
    private boolean bursting;

    /** The interval before the rate rose. */
    private record Calm(double rate, double response) {}

    BurstPolicy(long interval, RateTest test, Thresholds thresholds) {
        this.interval = interval;
        this.test = test;
        this.rateRise = thresholds.share(RATE_RISE);
        this.responseRise = thresholds.share(RESPONSE_RISE);
    }

    @Override
    public Decision decide(Sample sample) {
        elapsed += sample.elapsed();
        arrivals += sample.counts().submitted();
        for (Sample.Finished task : sample.finished()) {
            responseSum += task.waited() + task.ran();
            responses++;
        }
        String reason = null;
        if (elapsed >= interval) {
            double response = responses == 0 ? lastResponse : responseSum / responses;
            double rate = Nanos.perSecond(arrivals, elapsed);
            boolean afterIdleness = elapsed >= 2 * interval && arrivals <= 1;
            if (bursting) {
                reason = inBurst(rate);
            } else if (arrivals > 0 && !afterIdleness) {
                reason = inCalm(rate, response);
            }
            lastResponse = response;
            elapsed = 0;
            arrivals = 0;
            responseSum = 0;
            responses = 0;
        }
        return new Decision(bursting ? Plan.of(Architecture.DTC) : Plan.HSHA, reason, interval - elapsed);
    }

    private @Nullable String inCalm(double rate, double response) {
        boolean rose = test.rose(rate);
        Calm calm = before == null && rose ? new Calm(test.normal(), lastResponse) : before;
        if (calm != null && calm.response > 0 && rate > calm.rate && response > (1 + responseRise) * calm.response) {
            before = calm;
            bursting = true;
            test.restart(rate);
            return "arrivals rose from " + number(calm.rate) + "/s to " + number(rate)
                    + "/s, and the mean response from " + duration(calm.response) + " to " + duration(response);
        }
        before = rose ? calm : null;
        test.add(rate);
        return null;
    }

    private @Nullable String inBurst(double rate) {
        Calm calm = before;
        if (calm == null || !test.fell(rate) || rate > (1 + rateRise) * calm.rate) {
            test.add(rate);
            return null;
        }
        bursting = false;
        before = null;
        test.restart(rate);
        return "arrivals fell to " + number(rate) + "/s; they were " + number(calm.rate) + "/s before the burst";
    }
}
