package io.safca.servers;

import java.io.IOException;
import java.time.Duration;

/** Waiting for a state. The limit is only there to end a run that has failed. */
public final class Waits {
    public static final Duration LIMIT = Duration.ofSeconds(60);

    /** A question to another process. */
    public interface State {
        boolean reached() throws IOException, InterruptedException;
    }

    private Waits() {}

    public static void until(String what, State state) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!state.reached()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new IOException("waited " + LIMIT.toSeconds() + " s for " + what);
            }
            Thread.sleep(20);
        }
    }
}
