package io.safca.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waiting for a state of another process. The limit is only there to end a run that has failed. */
public final class Waits {
    public static final Duration LIMIT = Duration.ofSeconds(90);

    private Waits() {}

    public static ConditionFactory await() {
        return Awaitility.await().atMost(LIMIT).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }

    /** Asks on the caller's thread until the answer is yes. An exception of the question ends the wait. */
    public static void until(String what, Callable<Boolean> reached) {
        await().alias(what).pollInSameThread().dontCatchUncaughtExceptions().until(reached);
    }
}
