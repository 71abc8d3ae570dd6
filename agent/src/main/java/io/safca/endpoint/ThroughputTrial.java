package io.safca.endpoint;

/**
 * Finds out whether a slow endpoint completes more when more of its requests run at once, as it does when a partner is slow for
 * every caller alike. Each step must raise the throughput by half as much as the limit, and keep it there. One step that chance lets
 * pass, and the trial after it, together stay within twice the pool's size.
 *
 * <p>Throughput is concurrency over run time. A count of completions would not do, since long requests end in waves.
 */
final class ThroughputTrial {
    private static final double STEP = Math.sqrt(2);
    private static final double LEAST_GAIN = 1.2;

    /** What must be left of that gain in each later window. */
    private static final double LASTING_GAIN = 1.1;

    /** With exponential run times, so many requests measure a throughput to 10%. */
    private static final int WINDOW = 100;

    /** In windows. It keeps what failed trials cost a thrashing dependency to a few percent. */
    private static final int LONGEST_REST = 32;

    /** A request says something of a limit if it started with this share of it in use. */
    private static final double IN_USE = 0.9;

    private int steps;
    private boolean trying;
    private int rest;
    private int nextRest = 2;
    private double before;
    private double required;

    /** The requests that have ended since the limit changed. The first ones are the quickest, and are not counted. */
    private int settling;

    private int requests;
    private int successes;
    private double concurrency;
    private double runTime;

    int limit(int size) {
        return (int) (size * Math.pow(STEP, steps + (trying ? 1 : 0)) + 1e-9);
    }

    void reset() {
        settling = 0;
        steps = 0;
        trying = false;
        rest = 0;
        nextRest = 2;
        beginWindow();
    }

    void add(long ran, int concurrent, boolean succeeded, int size) {
        int limit = limit(size);
        if (concurrent < IN_USE * limit) {
            return;
        }
        if (settling < 2 * limit) {
            settling++;
            return;
        }
        successes += succeeded ? 1 : 0;
        concurrency += concurrent;
        runTime += (double) ran;
        if (++requests == WINDOW) {
            judge(concurrency / Math.max(1, runTime) * successes);
            beginWindow();
            settling = limit(size) == limit ? settling : 0;
        }
    }

    private void judge(double throughput) {
        if (trying && throughput > LEAST_GAIN * before) {
            steps++;
            required = LASTING_GAIN * before;
            nextRest = 2;
            trying = false;
        } else if (trying) {
            rest = nextRest;
            nextRest = Math.min(LONGEST_REST, 2 * nextRest);
            trying = false;
        } else if (steps > 0 && throughput < required) {
            steps--;
            required /= LEAST_GAIN;
        } else if (--rest <= 0) {
            before = throughput;
            trying = true;
        }
    }

    private void beginWindow() {
        requests = 0;
        successes = 0;
        concurrency = 0;
        runTime = 0;
    }
}
