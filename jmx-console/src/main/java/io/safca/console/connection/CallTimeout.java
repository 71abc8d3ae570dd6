package io.safca.console.connection;

import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Bounds each wait for a target. RMI and the attach API have no time limit of their own, and ignore interrupts. */
public record CallTimeout(Target target, Duration limit) {
    public <T> T await(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task, "safca-call");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new Failure(
                    target + " did not answer within " + limit.toMillis()
                            + " ms: check that it is not stopped or paused, or raise --timeout",
                    e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Failure failure
                    ? failure
                    : new Failure("cannot talk to " + target + ": " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while waiting for " + target, e);
        }
    }
}
