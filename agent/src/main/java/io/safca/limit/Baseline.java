package io.safca.limit;

import java.util.Arrays;

/**
 * How long tasks take, and how often they fail, when no more run at once than the application allowed. It keeps the latest run times
 * themselves, since a mix of tasks fits no formula. Cache hits count only in {@link #cost}: they take next to no time and come in runs,
 * so they say more of the order of the queue than of the threads.
 */
public final class Baseline {
    private static final int BATCH = 20;
    private static final int MEMORY = 400;

    /** Against the mean of all tasks. */
    private static final int HIT_IS_SHORTER_BY = 8;

    /** Where more tasks than this fail from the start, as when each ends by throwing, failure says nothing. */
    private static final double ROUTINE_FAILURES = 0.9;

    private static final int OUTLIER_IS_LONGER_BY = 4;
    private static final double TYPICAL_RANK = 0.7;

    /** A streak of slow or quick tasks that chance gives once in e^12 tries shows that the workload has changed. */
    private static final double CHANGE = 12;

    private static final double SLOW = 1.2;
    private static final double QUICK = 0.5;

    private final boolean mayFailRoutinely;

    /** A ring, which grows as it fills. */
    private long[] latest = new long[0];

    private long added;
    private long fresh;
    private int tasks;
    private double failureShare;
    private boolean failureIsRoutine;

    /** Positive for a streak of slow tasks, and negative for one of quick ones. */
    private double surprise;

    /** The tasks have turned quicker, and until the next batch even those in a crowd are a better guide than the memory. */
    private boolean outdated;

    /** The run times that are no hits, in order, as of the last batch. */
    private long[] sorted = latest;

    private long hit;
    private double hitShare;
    private double cost;
    private double mean;
    private double variation;

    private Baseline(boolean mayFailRoutinely) {
        this.mayFailRoutinely = mayFailRoutinely;
    }

    /** It begins with a pool's first tasks, which show what is normal. */
    public static Baseline ofPool() {
        return new Baseline(true);
    }

    /** It begins in an incident, so requests that fail from its start show a dead dependency. */
    public static Baseline ofSlowEndpoint() {
        return new Baseline(false);
    }

    /** A task that was {@code crowded} may have been slowed by a loan, and can only show that tasks have turned quicker. */
    void add(long ran, boolean succeeded, int concurrency, boolean crowded) {
        if (!crowded) {
            tasks = Math.min(MEMORY, tasks + 1);
            failureShare += ((succeeded ? 0 : 1) - failureShare) / tasks;
            failureIsRoutine = mayFailRoutinely
                    && failureShare > ROUTINE_FAILURES
                    && (failureIsRoutine || (!known() && tasks >= BATCH));
        }
        if (!isGood(succeeded)) {
            return;
        }
        if (known() && added >= BATCH) {
            followStreak(ran, concurrency, crowded);
        }
        if (!crowded || outdated) {
            int next = (int) (added++ % MEMORY);
            latest = next < latest.length ? latest : Arrays.copyOf(latest, Math.min(MEMORY, 2 * next + BATCH));
            latest[next] = Math.max(1, ran);
            fresh++;
        }
    }

    /** Short tasks end before the long ones that started with them, so a streak must also outlast the tasks in flight. */
    private void followStreak(long ran, int concurrency, boolean crowded) {
        if (ran < QUICK * typical()) {
            double usual = hitShare + (1 - hitShare) * (1 - shareOver(QUICK * typical()));
            surprise = Math.min(0, surprise) + Math.log(Math.max(1 - TYPICAL_RANK, usual));
        } else if (ran > SLOW * typical() && !crowded) {
            surprise = Math.max(0, surprise) - Math.log(1 - TYPICAL_RANK);
        } else {
            surprise = 0;
        }
        if (Math.abs(surprise) > CHANGE + concurrency) {
            outdated = surprise < 0;
            surprise = 0;
            added = 0;
            fresh = 0;
        }
    }

    /** Takes in the tasks that have been added, if they make a batch. Returns whether they have replaced the memory. */
    boolean update() {
        if (fresh < BATCH) {
            return false;
        }
        boolean replaced = fresh == added;
        fresh = 0;
        outdated = false;
        long[] all = Arrays.copyOf(latest, (int) Math.min(added, MEMORY));
        Arrays.sort(all);
        long longTask = all[all.length - 2 - all.length / 32];
        long outlier = OUTLIER_IS_LONGER_BY * longTask;
        cost = moment(all, outlier, 1);
        hit = (long) Math.min(cost, longTask / 2.0) / HIT_IS_SHORTER_BY;
        sorted = Arrays.copyOfRange(all, rank(all, (double) hit), all.length);
        hitShare = 1 - (double) sorted.length / all.length;
        mean = moment(sorted, outlier, 1);
        variation = Math.sqrt(Math.max(0, moment(sorted, outlier, 2) / (mean * mean) - 1));
        return replaced;
    }

    private static double moment(long[] runs, long outlier, int power) {
        return Arrays.stream(runs)
                .mapToDouble(run -> Math.pow((double) Math.min(run, outlier), power))
                .average()
                .orElseThrow();
    }

    private static int rank(long[] inOrder, double run) {
        int found = Arrays.binarySearch(inOrder, (long) run);
        return found < 0 ? -found - 1 : found;
    }

    /** Whether there is a history. Nothing below means anything until there is. */
    public boolean known() {
        return sorted.length > 0;
    }

    /** Whether it is known from that many tasks, or from all that it remembers. */
    boolean restsOn(int least) {
        return known() && added >= Math.min(MEMORY, least);
    }

    public double mean() {
        return mean;
    }

    /** The deviation over the mean. */
    public double variation() {
        return variation;
    }

    /** The mean of all tasks, hits included. */
    public double cost() {
        return cost;
    }

    boolean isGood(boolean succeeded) {
        return succeeded || failureIsRoutine;
    }

    /** Where most tasks are taken for hits, one that is neither that quick nor near the others is a hit that has been slowed. */
    boolean isSlowedHit(long ran) {
        return hitShare > 0.5 && ran >= hit && ran < sorted[sorted.length / 10] / 2;
    }

    boolean isHit(long ran) {
        return ran < hit;
    }

    /** A run time that most tasks stay within. In a mix it belongs to the longer kind, unless that is rare. */
    long typical() {
        return sorted[(int) (TYPICAL_RANK * sorted.length)];
    }

    double shareOver(double run) {
        return 1 - (double) rank(sorted, run) / sorted.length;
    }

    double failureShare() {
        return failureIsRoutine ? 0 : failureShare;
    }
}
