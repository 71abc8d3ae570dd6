package io.safca.http.link;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The frames that wait to be written to a link. Whoever sends one never waits, even for an end that has stopped reading, and no
 * thread is held while there is none. The monitor guards the queue.
 */
public final class Outbox {
    private final DataOutputStream out;
    private final Executor executor;
    private final Runnable onFailure;
    private final Queue<Frame> frames = new ArrayDeque<>();
    private boolean writing;

    public Outbox(OutputStream out, Executor executor, Runnable onFailure) {
        this.out = new DataOutputStream(new BufferedOutputStream(out));
        this.executor = executor;
        this.onFailure = onFailure;
    }

    public void send(Frame frame) {
        synchronized (this) {
            frames.add(frame);
            if (writing) {
                return;
            }
            writing = true;
        }
        try {
            executor.execute(this::drain);
        } catch (RuntimeException | OutOfMemoryError e) {
            onFailure.run();
        }
    }

    private void drain() {
        try {
            for (Frame frame; (frame = next()) != null; ) {
                frame.write(out);
                out.flush();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            onFailure.run();
        }
    }

    private synchronized @Nullable Frame next() {
        Frame frame = frames.poll();
        writing = frame != null;
        return frame;
    }
}
