package io.safca.timing;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * When each queued task arrived, by its place in the order of arrival. It holds no task, so it cannot leak one.
 *
 * <p>Five rings of 128 stamps keep every arrival, every 8th, every 64th and so on. A task whose own stamp has been
 * overwritten takes that of the next task that still has one. So a wait is exact behind up to 128 tasks, and short by at
 * most a sixteenth of the backlog behind up to half a million. A stamp is one long, and needs no lock: the lap of the
 * ring in which it was written, then the time in microseconds.
 */
public final class ArrivalTimes {
    private static final int RINGS = 5;
    private static final int RING_BITS = 7;
    private static final int STEP_BITS = 3;
    private static final int TIME_BITS = 44;
    private static final long TIME_MASK = (1L << TIME_BITS) - 1;

    private final AtomicLongArray stamps = new AtomicLongArray(RINGS << RING_BITS);

    public void stamp(long place, long now) {
        for (int ring = 0; ring < RINGS && place % step(ring) == 0; ring++) {
            stamps.setRelease(slot(ring, place), lap(ring, place) | ((now / 1000) & TIME_MASK));
        }
    }

    /** How long the task at {@code place} has waited, when {@code arrived} tasks have been queued in all. */
    public long waitOf(long place, long arrived, long now) {
        for (int ring = 0; ring < RINGS && place >= 0; ring++) {
            long from = ring < RINGS - 1 ? place : Math.max(place, arrived - (step(ring) << RING_BITS));
            long next = (from + step(ring) - 1) & -step(ring);
            if (next >= arrived) {
                break;
            }
            long stamp = stamps.getAcquire(slot(ring, next));
            if ((stamp & ~TIME_MASK) == lap(ring, next)) {
                long micros = (now / 1000 - stamp) & TIME_MASK;
                return micros > TIME_MASK / 2 ? 0 : micros * 1000; // Stamped after the caller read its clock.
            }
        }
        return 0;
    }

    private static long step(int ring) {
        return 1L << (ring * STEP_BITS);
    }

    private static int slot(int ring, long place) {
        return (ring << RING_BITS) + (int) ((place >> (ring * STEP_BITS)) & ((1 << RING_BITS) - 1));
    }

    private static long lap(int ring, long place) {
        return (1 + (place >> (ring * STEP_BITS + RING_BITS))) << TIME_BITS;
    }
}
