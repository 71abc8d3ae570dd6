package io.safca.policy.simulation;

import io.safca.protocol.Nanos;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** Simulated time, and the seeded chance that goes with it. */
public final class SimulatedClock {
    static final int CORES = 2;

    final Random random;

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
    private long now = 1;
    private long order;
    private long resumedAt;

    private record Event(long at, long order, Runnable action) {}

    public SimulatedClock(long seed) {
        random = new Random(new Random(seed).nextLong());
    }

    public long now() {
        return now;
    }

    public void at(long instant, Runnable action) {
        events.add(new Event(instant, order++, action));
    }

    /** A little late, as a sleeping thread wakes. */
    void after(long nanos, Runnable action) {
        at(now + nanos + random.nextLong(Nanos.MILLI / 20, Nanos.MILLI / 8), action);
    }

    /** Nothing happens meanwhile, as in a garbage collection; then everything that fell due does. */
    public void pause(long instant, long nanos) {
        at(instant, () -> {
            now += nanos;
            resumedAt = now;
        });
    }

    long resumedAt() {
        return resumedAt;
    }

    /** Returns how long it took for the state to hold, which must be within {@code limit}. */
    public long await(BooleanSupplier state, long limit) {
        long start = now;
        while (!state.getAsBoolean()) {
            if (events.isEmpty() || events.element().at - start > limit) {
                throw new AssertionError("the state was not reached within " + limit / Nanos.MILLI + " ms");
            }
            runUntil(events.element().at);
        }
        return now - start;
    }

    public void runUntil(long instant) {
        while (!events.isEmpty() && events.peek().at <= instant) {
            Event event = events.remove();
            now = Math.max(now, event.at);
            event.action.run();
        }
        now = Math.max(now, instant);
    }
}
