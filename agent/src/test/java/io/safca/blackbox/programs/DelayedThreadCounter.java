package io.safca.blackbox.programs;

import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** The {@link ThreadCounter}, once its input has ended. */
public final class DelayedThreadCounter {
    private DelayedThreadCounter() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        System.in.readAllBytes();
        ThreadCounter.main(args);
    }
}
