package io.safca.pool;

import io.safca.protocol.Nanos;
import java.util.Collection;
import java.util.concurrent.locks.LockSupport;

/** Lets whoever has switched pools wait until their idle workers have noticed. */
public final class SwitchBarrier {
    private static final long LONGEST_WAIT = 250 * Nanos.MILLI;

    private SwitchBarrier() {}

    /** Waits briefly, so that the very next task meets the new architecture. */
    public static void await(Collection<Pool> pools) {
        long deadline = Nanos.now() + LONGEST_WAIT;
        for (Pool pool : pools) {
            while (Nanos.now() < deadline && !everyIdleWorkerFollows(pool)) {
                LockSupport.parkNanos(Nanos.MILLI / 10);
            }
        }
    }

    private static boolean everyIdleWorkerFollows(Pool pool) {
        for (WorkerState state : pool.workers()) {
            Staffing follows = state.follows;
            if (!state.running()
                    && follows != null
                    && follows.getClass() != pool.staffing().getClass()) {
                return false;
            }
        }
        return true;
    }
}
