package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.LogManager;

/** Uses a pool, and only then chooses its log manager, as an application server's launcher does. */
public final class LateLogManager {
    private LateLogManager() {}

    /** The JDK makes it, if nothing has started {@code java.util.logging} before. */
    public static final class ChosenManager extends LogManager {}

    public static void main(String[] args) throws InterruptedException {
        ExecutorService boot = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 100; i++) {
            boot.execute(() -> sleep(5));
        }
        finish(boot);
        System.setProperty("java.util.logging.manager", ChosenManager.class.getName());
        require(
                LogManager.getLogManager() instanceof ChosenManager,
                "logging was started before main chose its manager");
    }
}
