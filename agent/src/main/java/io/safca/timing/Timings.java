package io.safca.timing;

import io.safca.model.Sample.Finished;
import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Carries the times of finished tasks from the workers to the one reader, with no lock or allocation. A concurrent
 * histogram would do either that or hold 55 kB. A timing that finds the ring full is dropped; counts are kept elsewhere.
 *
 * <p>A writer claims a slot by advancing {@code written}, and publishes it by storing the finishing time, which is never
 * zero. The reader zeroes that before it advances {@code read}.
 */
public final class Timings {
    private static final int SLOTS = 256;

    /** The wait's lowest bits, a millionth of it, hold the architecture, and whether the task was limited. */
    private static final int TAG = 15;

    private static final int LIMITED = 8;

    private static final List<Architecture> ARCHITECTURES = List.of(Architecture.values());

    /** Two longs a slot: the finishing time; then the wait and the run time as floats, the latter negative on failure. */
    private final AtomicLongArray slots = new AtomicLongArray(2 * SLOTS);

    private final AtomicLong written = new AtomicLong();
    private volatile long read;

    /** Returns whether it is time for the reader to come. */
    public boolean add(long now, long waited, long ran, boolean failed, Architecture architecture, boolean limited) {
        long claim;
        do {
            claim = written.get();
            if (claim - read >= SLOTS) {
                return true;
            }
        } while (!written.compareAndSet(claim, claim + 1));
        int slot = 2 * (int) (claim % SLOTS);
        float run = (float) Math.max(1, ran);
        long both = ((long) ((Float.floatToRawIntBits((float) waited) & ~TAG)
                                | ARCHITECTURES.indexOf(architecture)
                                | (limited ? LIMITED : 0))
                        << 32)
                | Integer.toUnsignedLong(Float.floatToRawIntBits(failed ? -run : run));
        slots.setPlain(slot + 1, both);
        slots.setRelease(slot, now);
        return claim - read >= SLOTS / 4;
    }

    /** One reader at a time. */
    public List<Finished> drain() {
        List<Finished> finished = new ArrayList<>();
        long next = read;
        for (; ; next++) {
            int slot = 2 * (int) (next % SLOTS);
            long at = slots.getAcquire(slot);
            if (at == 0) {
                break;
            }
            long both = slots.getPlain(slot + 1);
            slots.setPlain(slot, 0);
            float run = Float.intBitsToFloat((int) both);
            int wait = (int) (both >>> 32);
            finished.add(new Finished(
                    at,
                    (long) Float.intBitsToFloat(wait & ~TAG),
                    (long) Math.abs(run),
                    run < 0,
                    ARCHITECTURES.get(wait & TAG & ~LIMITED),
                    (wait & LIMITED) != 0));
        }
        read = next;
        return finished;
    }
}
