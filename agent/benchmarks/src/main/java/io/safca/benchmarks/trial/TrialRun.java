package io.safca.benchmarks.trial;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.Answer;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.jvm.PoolBeans;
import io.safca.benchmarks.load.Hang;
import io.safca.benchmarks.load.RunClock;
import io.safca.benchmarks.load.Schedule;
import io.safca.benchmarks.load.TaskBody;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * The measured JVM of one trial, built as a server is. One thread sends the requests on schedule, another receives each
 * from a listening socket and submits a task for it, and the main thread counts threads.
 */
public final class TrialRun {
    private static final String POOL = "work";

    private final Trial trial;
    private final Platform platform = Platform.current();
    private final RunClock clock = new RunClock();
    private final long scoredUntil;
    private final List<Schedule.Task> tasks;
    private final TaskLog ledger;
    private final CountedThreads threads;
    private final Executor executor;
    private final TaskBody work;
    private final RequestSocket socket = new RequestSocket();

    /** Made for every contender, so that all JVMs start alike. */
    private final PoolBeans beans = new PoolBeans();

    private final List<Integer> alive = new ArrayList<>();
    private final List<Integer> borrowed = new ArrayList<>();
    private volatile boolean over;

    private TrialRun(Trial trial) throws IOException, ReflectiveOperationException {
        this.trial = trial;
        int size = trial.row().poolSize(trial.shape(), platform.cores());
        scoredUntil = Schedule.scoredUntil(trial.row(), trial.shape());
        tasks = trial.tasks(platform.cores());
        ledger = new TaskLog(tasks, trial.shape().deadlineNanos());
        threads = new CountedThreads(POOL, trial.contender().threads(), Math.max(2000, 20 * size));
        executor = trial.contender().executor(trial.row(), size, threads);
        work = TaskBody.of(trial.row(), trial.shape(), clock);
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Answer.failOnUncaughtException();
        Answer.give(new TrialRun(new Gson().fromJson(args[0], Trial.class)).measure());
    }

    private Result measure() {
        // The schedule would otherwise be copied by the first collection, in the middle of the run.
        System.gc();
        Thread generator = new Thread(this::sendAll, "generator");
        new Thread(this::receiveAll, "receiver").start();
        clock.restart();
        generator.start();

        sampleUntil(scoredUntil);
        int created = threads.created();
        if (trial.watchesLoans()) {
            watchLoans();
        }
        sampleUntil(Schedule.cutoff(trial.row(), trial.shape()));
        over = true;

        return new Result(
                trial,
                platform,
                Instant.now().toString(),
                ledger.score(Schedule.scoredFrom(trial.shape()), scoredUntil),
                created,
                trial.watchesLoans() ? Loans.of(borrowed, scoredUntil) : null,
                work instanceof Hang hang ? ledger.millisToServeAfter(hang.totalAt()) : null,
                ledger.series(scoredUntil, alive, borrowed));
    }

    private void sendAll() {
        for (int i = 0; i < tasks.size() && !over; i++) {
            clock.sleepUntil(tasks.get(i).arrival());
            socket.send();
        }
    }

    private void receiveAll() {
        while (!over) {
            int task = socket.receive();
            try {
                executor.execute(() -> {
                    work.perform(tasks.get(task).runTime());
                    ledger.finished(task, clock.now());
                });
            } catch (RejectedExecutionException e) {
                ledger.rejected(task);
            }
        }
    }

    private void watchLoans() {
        while (nextSample() < scoredUntil + Loans.patienceNanos(trial.shape())) {
            sample();
            if (borrowed.get(borrowed.size() - 1) == 0) {
                sampleUntil(nextSample() + Loans.followNanos(trial.shape()) - Series.STEP_NANOS);
                return;
            }
        }
    }

    private void sampleUntil(long time) {
        while (nextSample() < time) {
            sample();
        }
        clock.sleepUntil(time);
    }

    private long nextSample() {
        return alive.size() * Series.STEP_NANOS;
    }

    private void sample() {
        clock.sleepUntil(nextSample());
        alive.add(threads.alive());
        if (trial.contender() == Contender.AGENT) {
            // The agent may publish the pool late, but a run in which it never does must fail.
            boolean awaited = clock.now() < scoredUntil && !beans.has(POOL);
            borrowed.add(awaited ? 0 : beans.borrowedThreads(POOL));
        }
    }
}
