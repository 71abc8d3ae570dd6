package io.safca.instrument.watched;

import io.safca.blind.BlindSpot;
import io.safca.blind.BlindSpots;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.thread.Privileged;
import io.safca.thread.WeakIdentityTable;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Counts and times the tasks of Spring's {@code SimpleAsyncTaskExecutor}, each from the start of its virtual thread to the end. */
public final class SpringAsyncTasks {
    private final Instrumentation instrumentation;
    private final BlindSpots blindSpots;
    private final WeakIdentityTable<Task> byThread = new WeakIdentityTable<>();

    /** Null until the first task. It is written under the monitor. */
    private volatile @Nullable Boolean seesEnds;

    /** @param startedAt 0 for one that is left out of the sample of times */
    private record Task(Pool pool, long startedAt) {}

    public SpringAsyncTasks(Instrumentation instrumentation, BlindSpots blindSpots) {
        this.instrumentation = instrumentation;
        this.blindSpots = blindSpots;
    }

    /** Before the thread starts. */
    public void starts(Thread thread, Pool pool) {
        boolean timed = ThreadLocalRandom.current().nextInt(pool.meter().stride()) == 0;
        byThread.put(thread, new Task(pool, timed ? Nanos.now() : 0));
        PerTaskPools.starts(pool);
    }

    /** Whether tasks can be followed on this JDK. */
    public boolean prepare() {
        Boolean known = seesEnds;
        return known != null ? known : watchEnds();
    }

    private synchronized boolean watchEnds() {
        Boolean known = seesEnds;
        if (known == null) {
            known = Privileged.get(() -> VirtualThreadEnds.watch(instrumentation));
            seesEnds = known;
            if (!known) {
                blindSpots.report(
                        BlindSpot.inJdk(Thread.class.getName(), "Spring's tasks on virtual threads are not measured"));
            }
        }
        return known;
    }

    /** For any virtual thread, on its carrier. A lock's next owner might need that carrier, so this takes none. */
    public void ends(Thread thread) {
        Task task = byThread.get(thread);
        if (task != null) {
            if (task.startedAt != 0) {
                task.pool.meter().ranOnOwnThread(task.startedAt);
            }
            PerTaskPools.ends(task.pool);
        }
    }
}
