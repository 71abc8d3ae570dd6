package io.safca.policy.burst;

import static io.safca.protocol.Text.duration;
import static io.safca.protocol.Text.number;
import static io.safca.protocol.settings.Threshold.RATE_RISE;
import static io.safca.protocol.settings.Threshold.RESPONSE_RISE;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.Policy;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Thresholds;
import org.jspecify.annotations.Nullable;

/**
 * SAFCA-A and SAFCA-B: DTC from the interval in which both the arrival rate and the response time jump, until the rate
 * falls back. They differ only in their {@link RateTest}.
 *
 * <p>Tasks that queue in one interval finish in the next, so the response may rise one interval after the rate. And noise
 * can look like a fall in mid-burst, so the rate must also be back within x of what it was before the burst.
 */
public final class BurstPolicy implements Policy {
    private final long interval;
    private final RateTest test;
    private final double rateRise;
    private final double responseRise;

    private Window window = new Window();
    private double lastResponse;

    /** Set while the response has one more interval in which to follow the rate. */
    private @Nullable Calm beforeRise;

    /** Set from the start of a burst to its end. */
    private @Nullable Calm beforeBurst;

    /**
     * How things stood before the rate rose.
     *
     * @param limit the highest rate that was no rise
     * @param response 0 if no task had finished yet
     */
    private record Calm(double rate, double limit, double response) {}

    /** The samples of the present interval. */
    private static final class Window {
        long elapsed;
        long arrivals;
        double responses;
        double responseSum;

        void add(Sample sample) {
            elapsed += sample.elapsed();
            arrivals += sample.counts().submitted();
            for (Sample.Finished task : sample.finished()) {
                responses += sample.weight();
                responseSum += sample.weight() * (task.waited() + task.ran());
            }
        }
    }

    public BurstPolicy(long interval, RateTest test, Thresholds thresholds) {
        this.interval = interval;
        this.test = test;
        this.rateRise = thresholds.share(RATE_RISE);
        this.responseRise = thresholds.share(RESPONSE_RISE);
    }

    @Override
    public Decision decide(Sample sample) {
        window.add(sample);
        String reason = null;
        if (window.elapsed >= interval) {
            reason = judge(window);
            window = new Window();
        }
        Plan plan = beforeBurst == null ? Plan.HSHA : Plan.of(Architecture.DTC);
        return new Decision(plan, reason, interval - window.elapsed);
    }

    private @Nullable String judge(Window ended) {
        double rate = Nanos.perSecond(ended.arrivals, ended.elapsed);
        double response = ended.responses == 0 ? lastResponse : ended.responseSum / ended.responses;
        String reason = null;
        if (beforeBurst != null) {
            reason = inBurst(rate, beforeBurst);
        } else if (ended.arrivals > 0 && ended.elapsed < 2 * interval) {
            reason = inCalm(rate, response);
        } else {
            // The pool was idle, or the JVM paused. Against a rate near zero any load would be a burst without end.
            beforeRise = null;
            return null;
        }
        lastResponse = response;
        return reason;
    }

    private @Nullable String inCalm(double rate, double response) {
        boolean rose = rate > test.upperLimit();
        Calm calm = beforeRise == null ? new Calm(test.normal(), test.upperLimit(), lastResponse) : beforeRise;
        if (rate > calm.limit && calm.response > 0 && response > (1 + responseRise) * calm.response) {
            beforeRise = null;
            beforeBurst = calm;
            test.restart();
            test.add(rate);
            return "arrivals rose from " + number(calm.rate) + "/s to " + number(rate)
                    + "/s, and the mean response from " + duration(calm.response) + " to " + duration(response);
        }
        beforeRise = rose && calm.response > 0 ? calm : null;
        test.add(rate);
        return null;
    }

    private @Nullable String inBurst(double rate, Calm calm) {
        if (rate > 0 && rate >= test.lowerLimit()) {
            test.add(rate);
            return null;
        }
        if (rate > (1 + rateRise) * calm.rate) {
            // Not added: a burst that ebbs would pull the limit down ahead of itself, and its end would be no fall.
            return null;
        }
        beforeBurst = null;
        test.restart();
        if (rate > 0) {
            test.add(rate);
        }
        return "arrivals fell to " + number(rate) + "/s; they were " + number(calm.rate) + "/s before the burst";
    }
}
