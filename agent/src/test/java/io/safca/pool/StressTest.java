package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Pool after pool is switched at random while several threads submit, cancel, resize and shut down. The properties {@code
 * stress.tasks}, {@code stress.switches} and {@code stress.seed} size a run. The seed fixes what each thread does, and the
 * scheduler how they interleave.
 */
class StressTest {
    private static final int TASKS = Integer.getInteger("stress.tasks", 60_000);
    private static final int SWITCHES = Integer.getInteger("stress.switches", 600);
    private static final long SEED = Long.getLong("stress.seed", 1);

    private static final int SUBMITTERS = 4;
    private static final int ROUND = 2000;
    private static final int LARGEST_SIZE = 6;

    /** A submitter waits for room above this, or else nearly every task would be rejected or drained at the end. */
    private static final int MOST_PENDING = 24;

    private enum Fate {
        RAN,
        REJECTED,
        REMOVED,
        HANDED_BACK
    }

    private final RuntimeException thrown = new IllegalStateException("from a task");
    private final Map<Fate, LongAdder> totals = new ConcurrentSkipListMap<>();
    private final AtomicInteger switches = new AtomicInteger();

    @Test
    void everyTaskMeetsOneFateAndEveryLoanReturns() throws InterruptedException, ExecutionException {
        SplittableRandom random = new SplittableRandom(SEED);
        int rounds = Math.max(1, TASKS / ROUND);
        long threads = 0;
        for (int round = 0; round < rounds; round++) {
            Round played = new Round(random.split(), Math.max(1, (int) ((long) ROUND * rounds / SWITCHES)));
            try {
                played.play();
            } catch (RuntimeException | ExecutionException | AssertionError e) {
                throw new AssertionError("seed " + SEED + ", round " + round + ": " + played, e);
            } finally {
                played.pool.shutdownNow();
            }
            threads += played.pool.threads.size();
        }

        assertThat(WovenJvm.POOLS.budget().drawn()).isZero();
        assertThat(switches.get()).isGreaterThanOrEqualTo(SWITCHES);
        assertThat(totals.get(Fate.RAN).sum()).isGreaterThan(TASKS / 10);
        System.out.printf(
                "%d tasks, %d switches, %d pools, %d threads; %s%n",
                rounds * ROUND, switches.get(), rounds, threads, totals);
    }

    /** The life of one pool. */
    private final class Round {
        private final SplittableRandom random;
        private final int tasksPerSwitch;
        private final TestPool pool;
        private final AtomicIntegerArray fates = new AtomicIntegerArray(ROUND);
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicInteger pending = new AtomicInteger();
        private final AtomicInteger ran = new AtomicInteger();
        private final AtomicInteger rejected = new AtomicInteger();
        private final AtomicInteger running = new AtomicInteger();
        private final AtomicInteger mostRunning = new AtomicInteger();
        private final AtomicInteger largestLoan = new AtomicInteger();

        /** The task before which the pool is shut down; in every other round, none. */
        private final int shutdownAt;

        Round(SplittableRandom random, int tasksPerSwitch) {
            this.random = random;
            this.tasksPerSwitch = tasksPerSwitch;
            this.shutdownAt = random.nextBoolean() ? ROUND - random.nextInt(1, 100) : -1;
            int core = random.nextInt(2, 5);
            pool = new TestPool(anySetup(random), core, core + random.nextInt(3), anyQueue());
            pool.setKeepAliveTime(random.nextBoolean() ? 50 : 1_000_000_000, MICROSECONDS);
            pool.allowCoreThreadTimeOut(random.nextInt(4) == 0);
            pool.prestartCoreThread();
            // So short a deadline that many tasks are late.
            pool.pool().meter().deferAfter(random.nextInt(3) == 0 ? 100_000 : 0, Nanos.now());
        }

        private BlockingQueue<Runnable> anyQueue() {
            return switch (random.nextInt(6)) {
                case 0 -> new ArrayBlockingQueue<>(TestPool.CAPACITY);
                case 1 -> new ArrayBlockingQueue<>(MOST_PENDING);
                case 2 -> new LinkedBlockingDeque<>(MOST_PENDING / 2);
                case 3 -> new LinkedTransferQueue<>();
                case 4 -> new SynchronousQueue<>();
                default -> new LinkedBlockingQueue<>();
            };
        }

        void play() throws InterruptedException, ExecutionException {
            List<FutureTask<?>> submitters = new ArrayList<>();
            for (int i = 0; i < SUBMITTERS; i++) {
                SplittableRandom own = random.split();
                FutureTask<?> submitter = new FutureTask<>(() -> submitAll(own), null);
                submitters.add(submitter);
                new Thread(submitter, "submitter").start();
            }
            for (FutureTask<?> submitter : submitters) {
                submitter.get();
            }
            await().alias("no task is stranded").until(() -> pending.get() <= 0);
            if (shutdownAt < 0) {
                pool.follow(StaffingSetup.HSHA);
                await().alias("loans return")
                        .until(() -> pool.pool().lifecycle().loan() == 0);
                pool.reviewUntil(() -> pool.liveThreads() <= pool.getMaximumPoolSize());
            }
            pool.shutdown();
            await().alias("threads end").until(() -> pool.liveThreads() == 0);
            pool.uncaught.removeIf(thrown::equals);
            pool.finish();

            assertThat(IntStream.range(0, ROUND).filter(id -> fates.get(id) != 1))
                    .as("tasks with no fate, or two")
                    .isEmpty();
            assertThat(pool.pool().counts().submitted()).isEqualTo(ROUND);
            assertThat(pool.pool().counts().completed()).isEqualTo(ran.get());
            assertThat(pool.pool().counts().rejected()).isEqualTo(rejected.get());
            // Not getLargestPoolSize, which counts leaving workers, and so passes the maximum on a bare JDK too.
            assertThat(mostRunning.get()).isLessThanOrEqualTo(LARGEST_SIZE + TestPool.HEADROOM);
            assertThat(largestLoan.get()).isLessThanOrEqualTo(TestPool.HEADROOM);
        }

        private void submitAll(SplittableRandom own) {
            for (int id = next.getAndIncrement(); id < ROUND; id = next.getAndIncrement()) {
                if (id % tasksPerSwitch == 0) {
                    switchAtRandom(own);
                }
                if (id == shutdownAt) {
                    shutDown(own);
                }
                switch (own.nextInt(400)) {
                    case 0 -> resize(own);
                    case 1 -> awaitPending(0); // A stranded task shows only if no later arrival frees it.
                    default -> awaitPending(MOST_PENDING);
                }
                submit(new Task(id, own.nextInt(200)), own);
            }
        }

        /** No resize comes between reading the size and setting the ceiling from it. */
        private synchronized void switchAtRandom(SplittableRandom own) {
            pool.follow(anySetup(own));
            switches.incrementAndGet();
        }

        private void awaitPending(int most) {
            long deadline = System.nanoTime() + WovenJvm.PATIENCE.toNanos();
            while (pending.get() > most) {
                assertThat(System.nanoTime() - deadline)
                        .as("tasks are stranded")
                        .isNegative();
                LockSupport.parkNanos(20_000);
            }
        }

        private void submit(Task task, SplittableRandom own) {
            pending.incrementAndGet();
            try {
                pool.execute(task);
            } catch (RejectedExecutionException e) {
                rejected.incrementAndGet();
                task.meet(Fate.REJECTED);
                LockSupport.parkNanos(20_000);
                return;
            }
            int choice = own.nextInt(40);
            if (choice == 0 && pool.remove(task)) {
                task.meet(Fate.REMOVED);
            } else if (choice == 1) {
                task.cancel(true);
            }
        }

        private void shutDown(SplittableRandom own) {
            if (own.nextBoolean()) {
                pool.shutdown();
            } else {
                pool.shutdownNow().forEach(task -> ((Task) task).meet(Fate.HANDED_BACK));
            }
        }

        private synchronized void resize(SplittableRandom own) {
            if (own.nextBoolean()) {
                pool.setCorePoolSize(own.nextInt(pool.getMaximumPoolSize() + 1));
            } else {
                pool.setMaximumPoolSize(own.nextInt(Math.max(1, pool.getCorePoolSize()), LARGEST_SIZE + 1));
            }
        }

        private static StaffingSetup anySetup(SplittableRandom random) {
            return StaffingSetup.available()
                    .get(random.nextInt(StaffingSetup.available().size()));
        }

        @Override
        public String toString() {
            Pool known = pool.pool();
            return "%s, %s, %s, %s; %d pending, %d residents, %d borrowed, %d ready, %d on duty"
                    .formatted(
                            pool,
                            pool.getQueue().getClass().getSimpleName(),
                            known.shape(),
                            known.plan(),
                            pending.get(),
                            known.lifecycle().residents(),
                            known.lifecycle().loan(),
                            known.workerCounts().ready(),
                            known.workerCounts().onDuty());
        }

        /** Most are empty; one in ten waits, and one in two hundred kills its thread. */
        private final class Task extends FutureTask<Void> {
            private final int id;
            private final int sort;

            Task(int id, int sort) {
                super(() -> LockSupport.parkNanos(sort < 20 ? 50_000 : 0), null);
                this.id = id;
                this.sort = sort;
            }

            @Override
            public void run() {
                mostRunning.accumulateAndGet(running.incrementAndGet(), Math::max);
                largestLoan.accumulateAndGet(pool.pool().lifecycle().loan(), Math::max);
                super.run();
                running.decrementAndGet();
                ran.incrementAndGet();
                meet(Fate.RAN);
                if (sort == 0) {
                    pool.recordUncaught(Thread.currentThread());
                    throw thrown;
                }
            }

            void meet(Fate fate) {
                fates.incrementAndGet(id);
                totals.computeIfAbsent(fate, first -> new LongAdder()).increment();
                pending.decrementAndGet();
            }
        }
    }
}
