package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Relies on what {@link ThreadPoolExecutor} promises, under backlogs long enough for the default policy to lend. It needs
 * {@code java.base} alone, and prints how many threads one of its pools of two was seen to have. That pool's first tasks wait
 * until as many run as the property {@code at-once} says.
 */
public final class ExecutorGuarantees {
    private static final int BACKLOG = 150;
    private static final int TASK_MILLIS = 2;
    private static final ThreadLocal<Runnable> ANNOUNCED = new ThreadLocal<>();
    private static final ThreadLocal<String> USER = new InheritableThreadLocal<>();

    private ExecutorGuarantees() {}

    /** A task with an identity and a rank. */
    private record Ticket(int number, Runnable body) implements Runnable, Comparable<Ticket> {
        @Override
        public void run() {
            body.run();
        }

        @Override
        public int compareTo(Ticket other) {
            return Integer.compare(number, other.number);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> require(false, thread.getName() + " threw " + e));
        Leaks leaks = Leaks.provoke();
        eachTaskHasOneFate(false);
        eachTaskHasOneFate(true);
        hooksSurroundTheApplicationsOwnTask();
        urgentTasksLeaveTheQueueFirst();
        new StalledSerialPool().requireIntact();
        terminationComesLastAndOnce();
        int threads = workersTakeNothingFromSubmitters();
        leaks.requireCollected();
        WorkAtExit.leaveWorkBehind(() -> System.out.print(threads));
    }

    private static void eachTaskHasOneFate(boolean abruptly) throws InterruptedException {
        int each = 200;
        AtomicIntegerArray fates = new AtomicIntegerArray(2 * each);
        CountDownLatch underWay = new CountDownLatch(each);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                2,
                4,
                1,
                SECONDS,
                new ArrayBlockingQueue<>(8),
                (task, self) -> fates.incrementAndGet(((Ticket) task).number()));
        List<Thread> submitters = new ArrayList<>();
        for (int first : new int[] {0, each}) {
            submitters.add(new Thread(() -> {
                for (int i = first; i < first + each; i++) {
                    int number = i;
                    pool.execute(new Ticket(number, () -> fates.incrementAndGet(number)));
                    underWay.countDown();
                    sleep(i % 8 == 0 ? 1 : 0);
                }
            }));
        }
        submitters.forEach(Thread::start);
        underWay.await();
        if (abruptly) {
            pool.shutdownNow().forEach(task -> fates.incrementAndGet(((Ticket) task).number()));
        }
        finish(pool);
        for (Thread submitter : submitters) {
            submitter.join();
        }
        for (int i = 0; i < fates.length(); i++) {
            require(fates.get(i) == 1, "task " + i + " was run, rejected or handed back " + fates.get(i) + " times");
        }
    }

    private static void hooksSurroundTheApplicationsOwnTask() throws InterruptedException {
        Set<Runnable> open = ConcurrentHashMap.newKeySet();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>()) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
                RunnableFuture<T> future = new FutureTask<>(task, result);
                open.add(future);
                return future;
            }

            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                require(thread == Thread.currentThread() && open.contains(task), "beforeExecute met a stranger");
                ANNOUNCED.set(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                require(ANNOUNCED.get() == task && open.remove(task), "afterExecute met a stranger");
                require(((FutureTask<?>) task).isDone(), "afterExecute came before the task");
                ANNOUNCED.remove();
            }
        };
        for (int i = 0; i < BACKLOG; i++) {
            var unused = pool.submit(() -> {
                require(ANNOUNCED.get() != null, "a task ran without beforeExecute");
                sleep(TASK_MILLIS);
            });
        }
        finish(pool);
        require(open.isEmpty(), open.size() + " tasks missed afterExecute");
    }

    /**
     * Once all are in, the queue only shrinks from its head, so a starting task is more urgent than whatever is left.
     * That holds however many threads there are, and however late they run.
     */
    private static void urgentTasksLeaveTheQueueFirst() throws InterruptedException {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 2, 0, SECONDS, new PriorityBlockingQueue<>());
        CountDownLatch allIn = new CountDownLatch(1);
        Set<Runnable> stillQueued = ConcurrentHashMap.newKeySet();
        Ticket[] tickets = new Ticket[BACKLOG];
        for (int i = 0; i < BACKLOG; i++) {
            int rank = i;
            tickets[rank] = new Ticket(rank, () -> {
                pass(allIn);
                Ticket head = (Ticket) pool.getQueue().peek();
                require(
                        head == null || head.number() > rank || !stillQueued.contains(tickets[rank]),
                        "rank " + rank + " overtook a more urgent task");
                sleep(TASK_MILLIS);
            });
        }
        List<Ticket> shuffled = new ArrayList<>(List.of(tickets));
        Collections.shuffle(shuffled, new Random(1));
        shuffled.forEach(pool::execute);
        stillQueued.addAll(pool.getQueue());
        require(stillQueued.size() > BACKLOG / 2, "the tasks are not in the application's queue");
        allIn.countDown();
        finish(pool);
    }

    private static void terminationComesLastAndOnce() throws InterruptedException {
        AtomicInteger done = new AtomicInteger();
        List<Integer> doneAtTermination = Collections.synchronizedList(new ArrayList<>());
        ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>()) {
            @Override
            protected void terminated() {
                doneAtTermination.add(done.get());
            }
        };
        CountDownLatch others = new CountDownLatch(BACKLOG - 1);
        CountDownLatch last = new CountDownLatch(1);
        for (int i = 0; i < BACKLOG; i++) {
            boolean lingers = i == BACKLOG - 10;
            pool.execute(() -> {
                sleep(TASK_MILLIS);
                if (lingers) {
                    pass(last);
                }
                done.incrementAndGet();
                others.countDown();
            });
        }
        pool.shutdown();
        others.await();
        require(pool.isTerminating(), "the pool terminated with a task running");
        last.countDown();
        finish(pool);
        pool.shutdownNow();
        require(doneAtTermination.equals(List.of(BACKLOG)), "terminated() saw " + doneAtTermination);
        require(pool.getCompletedTaskCount() == BACKLOG, "the pool counts " + pool.getCompletedTaskCount());
    }

    private static int workersTakeNothingFromSubmitters() throws InterruptedException {
        ClassLoader home = Thread.currentThread().getContextClassLoader();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>(), named("web"));
        pool.prestartAllCoreThreads();
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        CountDownLatch atOnce = new CountDownLatch(Integer.getInteger("at-once"));
        Thread request = new Thread(() -> {
            USER.set("alice");
            for (int i = 0; i < BACKLOG; i++) {
                pool.execute(() -> {
                    Thread worker = Thread.currentThread();
                    require(USER.get() == null, "a worker inherited a submitter's thread-local");
                    require(worker.getContextClassLoader() == home, "a worker has a foreign class loader");
                    require(!worker.isDaemon(), "a worker inherited a submitter's daemon flag");
                    workers.add(worker);
                    atOnce.countDown();
                    pass(atOnce);
                    sleep(TASK_MILLIS);
                });
                sleep(i % 2);
            }
        });
        request.setDaemon(true);
        request.setContextClassLoader(new ClassLoader(home) {});
        request.start();
        request.join();
        atOnce.await();
        finish(pool);
        return workers.size();
    }
}
