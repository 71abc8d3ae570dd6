package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Objects that an application has let go of, and that the collector must be able to take. */
final class Leaks {
    private final Map<String, WeakReference<Object>> garbage = new HashMap<>();
    private final ThreadPoolExecutor kept = pool(1);

    private Leaks() {}

    /** Call it before any other pool exists: whatever the agent starts lazily then starts under the doomed loader. */
    static Leaks provoke() throws InterruptedException {
        Leaks leaks = new Leaks();
        leaks.undeploy();
        leaks.abandon();
        leaks.withdrawTasks();
        return leaks;
    }

    void requireCollected() {
        for (int attempt = 0; attempt < 300 && !garbage.isEmpty(); attempt++) {
            System.gc();
            garbage.values().removeIf(reference -> reference.refersTo(null));
            sleep(garbage.isEmpty() ? 0 : 100);
        }
        require(garbage.isEmpty(), "still reachable: " + garbage.keySet());
        require(kept.isTerminated(), "the pool that must not hold its tasks is still running");
    }

    private void undeploy() throws InterruptedException {
        Thread main = Thread.currentThread();
        ClassLoader home = main.getContextClassLoader();
        main.setContextClassLoader(doom("an undeployed class loader", new ClassLoader(home) {}));
        ThreadPoolExecutor pool = doom("a terminated pool", pool(2));
        work(pool);
        finish(pool);
        main.setContextClassLoader(home);
    }

    private void abandon() {
        ThreadPoolExecutor pool = doom("a pool whose threads timed out", pool(2));
        doom("its queue", pool.getQueue());
        pool.allowCoreThreadTimeOut(true);
        work(pool);
    }

    private void withdrawTasks() throws InterruptedException {
        CountDownLatch gate = new CountDownLatch(1);
        Runnable removed = doom("a removed task", gate::countDown);
        kept.execute(doom("a finished task", () -> pass(gate)));
        kept.execute(removed);
        require(kept.remove(removed), "a queued task could not be removed");
        gate.countDown();
        finish(kept);
    }

    private static void work(ThreadPoolExecutor pool) {
        CountDownLatch done = new CountDownLatch(60);
        for (int i = 0; i < 60; i++) {
            pool.execute(() -> {
                sleep(2);
                done.countDown();
            });
        }
        pass(done);
    }

    private static ThreadPoolExecutor pool(int size) {
        return new ThreadPoolExecutor(size, size, 20, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());
    }

    private <T> T doom(String what, T object) {
        garbage.put(what, new WeakReference<>(object));
        return object;
    }
}
