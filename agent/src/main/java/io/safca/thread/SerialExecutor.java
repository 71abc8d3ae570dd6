package io.safca.thread;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Tasks that run one at a time, in order. It holds no thread while it is empty, and refuses a task when it is full. */
public final class SerialExecutor {
    private final BlockingQueue<Runnable> waiting;
    private final BackgroundTask drain = new BackgroundTask(this::drain);

    public SerialExecutor(int capacity) {
        this.waiting = new LinkedBlockingQueue<>(capacity);
    }

    public boolean offer(Runnable task) {
        boolean taken = waiting.offer(task);
        drain.request();
        return taken;
    }

    private void drain() {
        for (Runnable task = waiting.poll(); task != null; task = waiting.poll()) {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                // Each task reports its own failures, and the next must run all the same.
            }
        }
    }
}
