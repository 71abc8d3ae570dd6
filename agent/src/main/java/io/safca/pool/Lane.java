package io.safca.pool;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Chores that run one at a time, in order. It holds no thread while it is empty, and refuses a chore when it is full. */
public final class Lane {
    private final BlockingQueue<Runnable> waiting;
    private final SerialChore drain = new SerialChore(this::drain);

    public Lane(int capacity) {
        this.waiting = new LinkedBlockingQueue<>(capacity);
    }

    public boolean offer(Runnable chore) {
        boolean taken = waiting.offer(chore);
        drain.request();
        return taken;
    }

    private void drain() {
        for (Runnable chore = waiting.poll(); chore != null; chore = waiting.poll()) {
            try {
                chore.run();
            } catch (RuntimeException | Error e) {
                // Each chore reports its own failures, and the next must run all the same.
            }
        }
    }
}
