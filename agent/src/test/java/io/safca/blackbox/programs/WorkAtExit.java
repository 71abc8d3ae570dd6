package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Work that is under way as {@code main} returns. The JVM must wait for that of user threads, and for no other. */
final class WorkAtExit {
    private static final int TASKS = 80;

    private WorkAtExit() {}

    static void leaveWorkBehind(Runnable lastWords) {
        ExecutorService background = Executors.newFixedThreadPool(2, worker -> {
            Thread thread = new Thread(worker);
            thread.setDaemon(true);
            return thread;
        });
        ExecutorService closing = Executors.newFixedThreadPool(2, named("closing"));
        ThreadPoolExecutor neverClosed =
                new ThreadPoolExecutor(2, 2, 20, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());
        neverClosed.allowCoreThreadTimeOut(true);
        CountDownLatch owed = new CountDownLatch(2 * TASKS);
        Runnable debt = () -> {
            sleep(3);
            owed.countDown();
        };
        for (int i = 0; i < TASKS; i++) {
            background.execute(() -> pass(new CountDownLatch(1)));
            closing.execute(debt);
            neverClosed.execute(debt);
        }
        closing.shutdown();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            require(owed.getCount() == 0, "the JVM left " + owed.getCount() + " tasks undone");
            lastWords.run();
        }));
    }
}
