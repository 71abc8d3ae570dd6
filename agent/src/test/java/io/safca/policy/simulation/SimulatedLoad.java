package io.safca.policy.simulation;

import java.util.ArrayList;
import java.util.List;

/** Poisson arrivals at a simulated pool, phase after phase. Demand is a multiple of the pool's capacity. */
public final class SimulatedLoad {
    private final SimulatedClock world;
    private final SimulatedPool pool;
    private final long run;
    private final double sigma;
    private long end;

    /** The tasks of one phase, and how many of them finished within ten run times. */
    public static final class Score {
        private long offered;
        private final List<Long> responses = new ArrayList<>();
        private long inTime;

        public long offered() {
            return offered;
        }

        public long inTime() {
            return inTime;
        }

        private void finished(long response, long deadline) {
            responses.add(response);
            inTime += response <= deadline ? 1 : 0;
        }

        List<Long> responses() {
            return responses;
        }

        public double share() {
            return (double) inTime / offered;
        }
    }

    /** Run times are log-normal with that mean and sigma. */
    public SimulatedLoad(SimulatedClock world, SimulatedPool pool, long run, double sigma) {
        this.world = world;
        this.pool = pool;
        this.run = run;
        this.sigma = sigma;
        this.end = world.now();
    }

    /** When the last phase ends. */
    public long end() {
        return end;
    }

    public Score then(long nanos, double demand) {
        Score score = new Score();
        end = Math.max(end, world.now());
        double gap = run / (demand * pool.size());
        for (double at = end + gap * world.random.nextExponential();
                at < end + nanos;
                at += gap * world.random.nextExponential()) {
            long own = runTime();
            score.offered++;
            world.at((long) at, () -> pool.submit(own, response -> score.finished(response, 10 * run)));
        }
        end += nanos;
        return score;
    }

    /** Keeps more tasks in the pool than its ceiling could run, for ever. */
    public void saturate() {
        for (int i = 0; i < 2 * pool.ceiling(); i++) {
            resubmit();
        }
    }

    private void resubmit() {
        pool.submit(runTime(), response -> resubmit());
    }

    private long runTime() {
        return (long) (run * Math.exp(sigma * world.random.nextGaussian() - sigma * sigma / 2));
    }
}
