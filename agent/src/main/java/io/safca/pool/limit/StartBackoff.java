package io.safca.pool.limit;

import io.safca.protocol.Nanos;

/** Keeps a pool from starting threads after a failure. The pause doubles, since the JVM prints a warning for each that cannot start. */
public final class StartBackoff {
    private static final long FIRST_PAUSE = Nanos.SECOND;
    private static final long LONGEST_PAUSE = 30 * Nanos.SECOND;

    private volatile long pausedUntil;
    private volatile long nextPause = FIRST_PAUSE;
    private volatile String cause = "";

    public boolean isPaused() {
        return pausedUntil != 0 && Nanos.now() < pausedUntil;
    }

    public String cause() {
        return cause;
    }

    public void pause(String cause) {
        if (isPaused()) {
            return;
        }
        this.cause = cause;
        long pause = nextPause;
        pausedUntil = Nanos.now() + pause;
        nextPause = Math.min(LONGEST_PAUSE, 2 * pause);
    }

    /** A thread has started. */
    public void reset() {
        nextPause = FIRST_PAUSE;
    }
}
