package io.safca.console.connection;

import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A wait between two questions. */
public final class Pause {
    private Pause() {}

    /** Throws a {@link Failure} if it is interrupted. */
    public static void of(Duration length) {
        try {
            TimeUnit.NANOSECONDS.sleep(length.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted", e);
        }
    }
}
