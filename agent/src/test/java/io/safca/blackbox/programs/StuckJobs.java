package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Has every worker of some scheduled pools and {@code ForkJoinPool}s get stuck, and checks that each pool keeps its promises. */
public final class StuckJobs {
    private static final int SIZE = 2;

    private StuckJobs() {}

    public static void main(String[] args) throws InterruptedException {
        Programs.failOnUncaughtExceptions();
        List<Runnable> controls = List.of(
                new Stuck(forkJoin("full", SIZE)).neverServes(),
                new Stuck(forkJoin("left-out", 100)).neverServes(),
                new Stuck(Executors.newScheduledThreadPool(SIZE, named("left-out-timer"))).neverServes(),
                serialSchedule());
        List<Thread> scenarios = List.of(
                new Thread(StuckJobs::commonPool),
                new Thread(StuckJobs::forkJoinShutsDown),
                new Thread(StuckJobs::schedule));
        scenarios.forEach(Thread::start);
        for (Thread scenario : scenarios) {
            scenario.join();
        }
        System.out.println("rescued");
        Programs.readInput().join();
        controls.forEach(Runnable::run);
    }

    private static void commonPool() {
        ForkJoinPool pool = ForkJoinPool.commonPool();
        Stuck stuck = new Stuck(pool);
        Set<Thread> replacements = ConcurrentHashMap.newKeySet();
        CountDownLatch done = new CountDownLatch(1);
        var unused = CompletableFuture.runAsync(() -> {
            replacements.add(Thread.currentThread());
            require(IntStream.range(0, 1000).parallel().sum() == 499_500, "a parallel stream is wrong");
            var unusedChild = ForkJoinTask.adapt(done::countDown).fork();
        });
        pass(done);
        require(!pool.isQuiescent(), "the pool passes for quiescent");
        stuck.release();
        stuck.awaitEndOf(replacements);
        while (!pool.isQuiescent() || pool.getPoolSize() > SIZE) {
            sleep(10);
        }
        new Stuck(pool).release(); // Its counts are intact, so both residents are woken.
    }

    private static void forkJoinShutsDown() {
        ForkJoinPool pool = forkJoin("one-spare", SIZE + 1);
        Stuck stuck = new Stuck(pool);
        CountDownLatch done = new CountDownLatch(20);
        Set<Thread> replacements = ConcurrentHashMap.newKeySet();
        for (long i = done.getCount(); i > 0; i--) {
            pool.execute(() -> {
                replacements.add(Thread.currentThread());
                require(pool.getPoolSize() <= SIZE + 1, "the pool has passed its maximum");
                sleep(20);
                done.countDown();
            });
        }
        pool.shutdown();
        pass(done);
        stuck.awaitEndOf(replacements);
        require(!pool.isTerminated(), "the pool has terminated under its stuck tasks");
        stuck.release();
        awaitTermination(pool);
    }

    private static void schedule() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(SIZE, named("timer"));
        Stuck stuck = new Stuck(pool);
        Set<Thread> replacements = ConcurrentHashMap.newKeySet();
        CountDownLatch ticks = new CountDownLatch(20);
        AtomicInteger running = new AtomicInteger();
        Runnable tick = () -> {
            require(running.incrementAndGet() == 1, "a periodic job overlaps itself");
            replacements.add(Thread.currentThread());
            sleep(10);
            running.decrementAndGet();
            ticks.countDown();
        };
        var periodic = pool.scheduleAtFixedRate(tick, 0, 1, MILLISECONDS);
        pass(ticks);

        CountDownLatch delayed = new CountDownLatch(1);
        long due = System.nanoTime() + MILLISECONDS.toNanos(400);
        Runnable last = () -> {
            require(System.nanoTime() >= due, "a job ran early");
            replacements.add(Thread.currentThread());
            delayed.countDown();
        };
        var unused = pool.schedule(last, 400, MILLISECONDS);
        pool.shutdown();
        pass(delayed);
        stuck.awaitEndOf(replacements);
        require(periodic.isCancelled(), "a periodic job outlived the shutdown");
        stuck.release();
        awaitTermination(pool);
    }

    private static Runnable serialSchedule() {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor(named("nightly"));
        CountDownLatch gate = new CountDownLatch(1);
        AtomicBoolean overtaken = new AtomicBoolean();
        pool.execute(() -> exportReports(gate));
        pool.execute(() -> overtaken.set(true));
        return () -> {
            require(!overtaken.get(), "a serial pool had a second thread");
            gate.countDown();
            pool.shutdown();
        };
    }

    private static void exportReports(CountDownLatch gate) {
        pass(gate);
    }

    private static ForkJoinPool forkJoin(String name, int maximum) {
        ForkJoinPool.ForkJoinWorkerThreadFactory factory = pool -> {
            ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
            thread.setName(name + "-1");
            return thread;
        };
        return new ForkJoinPool(SIZE, factory, null, false, 0, maximum, 1, null, 60, SECONDS);
    }

    private static void awaitTermination(ExecutorService pool) {
        while (!pool.isTerminated()) {
            sleep(10);
        }
    }

    /** A task on each of a pool's workers, which waits in a way that the pool cannot see, and must not be interrupted. */
    private static final class Stuck {
        private final ExecutorService pool;
        private final CountDownLatch gate = new CountDownLatch(1);
        private final Set<Thread> residents = ConcurrentHashMap.newKeySet();

        Stuck(ExecutorService pool) {
            this.pool = pool;
            for (int i = 0; i < SIZE; i++) {
                CountDownLatch entered = new CountDownLatch(1);
                pool.execute(() -> {
                    residents.add(Thread.currentThread());
                    entered.countDown();
                    pass(gate);
                });
                pass(entered);
            }
        }

        void release() {
            gate.countDown();
        }

        void awaitEndOf(Set<Thread> replacements) {
            Thread resident = residents.iterator().next();
            for (Thread thread : replacements) {
                require(!residents.contains(thread), "a stuck worker ran another task");
                require(thread.isDaemon() == resident.isDaemon(), "a replacement is not like a resident");
                while (thread.isAlive()) {
                    sleep(10);
                }
            }
        }

        /** Queues a task, and returns the check that it is still waiting. */
        Runnable neverServes() {
            AtomicBoolean ran = new AtomicBoolean();
            pool.execute(() -> ran.set(true));
            return () -> {
                require(!ran.get(), "a pool got a thread that it must not have");
                release();
                pool.shutdown();
            };
        }
    }
}
