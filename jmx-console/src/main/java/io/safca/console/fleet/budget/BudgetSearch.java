package io.safca.console.fleet.budget;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's own turn: it explores the budget as TCC does a pool, by the throughput of all nodes together. A node cannot, since
 * at a shared bottleneck its extra threads raise its own throughput while they lower the sum.
 *
 * <p>Of two budgets the larger is better if it raises throughput by at least half as much as it does the threads. A cycle
 * steps down and up from the best so far. A step that wins is repeated, and doubled until the peak has been passed. When both
 * directions have lost it is halved, until it is too fine to measure. Then the search rests. It measures only while work waits.
 */
final class BudgetSearch {
    private static final double LEAST_GAIN = 0.5;
    private static final double FIRST_STEP = 0.25;
    private static final double LARGEST_STEP = 0.5;
    private static final double FINEST_STEP = 0.06;
    private static final int REST_PER_CYCLE = 3;

    /** A first cycle out of deep thrashing is long, and says nothing of how soon the bottleneck may move. */
    private static final long LONGEST_REST = Duration.ofMinutes(2).toNanos();

    private int budget = Integer.MAX_VALUE;

    /** Null until the cycle's first measurement. */
    private @Nullable Measurement best;

    private double step = FIRST_STEP;
    private boolean upwards;
    private int losses;
    private boolean narrowing;
    private boolean exploring;
    private long beganAt;
    private long restUntil = Long.MIN_VALUE;

    /** What the fleet did with a budget; {@code threads} is no more than it used. */
    record Measurement(int threads, double throughput) {}

    /** {@link Integer#MAX_VALUE} until a limit is found. */
    int budget() {
        return budget;
    }

    boolean exploring() {
        return exploring;
    }

    /** The share by which the budgets that it compares differ. */
    double step() {
        return step;
    }

    void beginIfDue(long now) {
        if (!exploring && now >= restUntil) {
            exploring = true;
            beganAt = now;
            best = null;
            upwards = false;
            losses = 0;
            narrowing = false;
        }
    }

    /** No work waits. If that came of a larger budget then threads helped to the end, and nothing has shown a limit. */
    void loadEnded() {
        if (exploring && best != null) {
            budget = budget > best.threads ? Integer.MAX_VALUE : best.threads;
        }
        exploring = false;
    }

    /** Returns the finding if the cycle has ended. {@code least} and {@code most} bound the budget. */
    @Nullable
    Measurement measured(int used, double throughput, int least, int most, long now) {
        Measurement tried = new Measurement(
                best == null && budget > most ? Math.max(least, Math.min(most, used)) : Math.min(most, budget),
                throughput);
        if (best == null) {
            best = tried;
        } else if (upwards ? worthIt(best, tried) : !worthIt(tried, best)) {
            best = tried;
            step = narrowing ? step : Math.min(LARGEST_STEP, 2 * step);
            losses = 1; // The way back is known to be worse.
        } else {
            lose();
        }
        while (step >= FINEST_STEP) {
            budget = Math.max(least, Math.min(most, neighbour(best.threads)));
            if (budget != best.threads) {
                return null;
            }
            lose();
        }
        budget = best.threads;
        step = 2 * FINEST_STEP;
        exploring = false;
        restUntil = now + Math.min(LONGEST_REST, REST_PER_CYCLE * (now - beganAt));
        return best;
    }

    private static boolean worthIt(Measurement fewer, Measurement more) {
        return more.throughput > fewer.throughput * (1 + LEAST_GAIN * ((double) more.threads / fewer.threads - 1));
    }

    private void lose() {
        upwards = !upwards;
        if (++losses == 2) {
            losses = 0;
            step /= 2;
            narrowing = true;
        }
    }

    private int neighbour(int threads) {
        return upwards
                ? (int) Math.max(threads + 1, Math.round(threads * (1 + step)))
                : (int) Math.min(threads - 1, Math.round(threads / (1 + step)));
    }
}
