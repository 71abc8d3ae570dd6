package io.safca.instrument.adapter;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** A job that does nothing, so that an idle worker wakes and asks whether it is to leave. */
public final class WakeUpJob implements Runnable {
    private static final WakeUpJob INSTANCE = new WakeUpJob();

    private WakeUpJob() {}

    /** The one call that the agent makes to an application's {@code execute}. */
    public static void submit(@Nullable Object executor) {
        try {
            if (executor != null) {
                ((Executor) executor).execute(INSTANCE);
            }
        } catch (RejectedExecutionException stopped) {
            // Its workers are leaving anyway.
        }
    }

    @Override
    public void run() {}
}
