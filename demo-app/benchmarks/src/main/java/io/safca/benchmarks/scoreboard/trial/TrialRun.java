package io.safca.benchmarks.scoreboard.trial;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.CountedThreads;
import io.safca.benchmarks.jvm.JsonResult;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.jvm.PoolBeans;
import io.safca.benchmarks.scoreboard.workload.Hang;
import io.safca.benchmarks.scoreboard.workload.RunClock;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import io.safca.benchmarks.scoreboard.workload.TaskBody;
import io.safca.benchmarks.scoreboard.workload.TaskPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(20);

    private final Trial trial;
    private final Platform platform = Platform.current();
    private final RunClock clock = new RunClock();
    private final long scoredUntil;
    private final List<TaskPlan.Task> tasks;
    private final TaskLog taskLog;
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
        int size = trial.row().poolSize(trial.scale(), platform.cores());
        scoredUntil = TaskPlan.scoredUntil(trial.row(), trial.scale());
        tasks = trial.tasks(platform.cores());
        taskLog = new TaskLog(tasks, trial.scale().deadlineNanos());
        threads = new CountedThreads(POOL, trial.contender().threads(), Math.max(2000, 20 * size));
        executor = trial.contender().executor(trial.row(), size, threads);
        work = TaskBody.of(trial.row(), trial.scale(), clock);
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        JsonResult.failOnUncaughtException();
        JsonResult.give(new TrialRun(new Gson().fromJson(args[0], Trial.class)).measure());
    }

    /** Runs the trial in a fresh JVM, and keeps its log. */
    public static TrialResult fork(Trial trial, MeasuredJvm jvm, Path log) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(List.of("-Xms512m"));
        if (trial.contender() == Contender.AGENT) {
            flags.add(jvm.agentFlag(trial.agentOptions()));
        }
        ProcessBuilder program = jvm.program(TrialRun.class, flags, new Gson().toJson(trial));
        return JsonResult.read(MeasuredJvm.run(program, trial.longest().plusMinutes(1), log), TrialResult.class);
    }

    private TrialResult measure() {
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
        sampleUntil(TaskPlan.cutoff(trial.row(), trial.scale()));
        Aftermath aftermath = trial.row() == ScoreboardRow.OVERLOAD ? awaitAnswers() : null;
        over = true;

        return new TrialResult(
                trial,
                platform,
                Instant.now().toString(),
                taskLog.score(TaskPlan.scoredFrom(trial.scale()), scoredUntil),
                created,
                trial.watchesLoans() ? LoanReturn.of(borrowed, scoredUntil) : null,
                work instanceof Hang hang ? taskLog.millisToServeAfter(hang.totalAt()) : null,
                aftermath,
                taskLog.series(scoredUntil, alive, borrowed));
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
                    taskLog.finished(task, clock.now());
                });
            } catch (RejectedExecutionException e) {
                taskLog.rejected(task);
            }
        }
    }

    private Aftermath awaitAnswers() {
        sampleUntil(TaskPlan.cutoff(trial.row(), trial.scale()) + trial.tailNanos());
        long timeout = clock.now() + DRAIN_TIMEOUT.toNanos();
        while (taskLog.notAnsweredOnce() > 0 && clock.now() < timeout) {
            sample();
        }
        return new Aftermath(taskLog.millisToLastMissAfter(scoredUntil), taskLog.notAnsweredOnce());
    }

    private void watchLoans() {
        while (nextSample() < scoredUntil + LoanReturn.patienceNanos(trial.scale())) {
            sample();
            if (borrowed.get(borrowed.size() - 1) == 0) {
                sampleUntil(nextSample() + LoanReturn.followNanos(trial.scale()) - TimeSeries.STEP_NANOS);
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
        return alive.size() * TimeSeries.STEP_NANOS;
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
