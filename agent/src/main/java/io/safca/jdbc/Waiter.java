package io.safca.jdbc;

import io.safca.protocol.Nanos;
import java.util.concurrent.locks.Condition;

/** A task that waits at the gate. The gate's lock guards it. */
final class Waiter {
    final ConnectionHolder holder;
    final TrackedDataSource source;
    final Condition woken;

    /** Whether it waits for a place in the source's group. If not, it has one, and waits only so that a connection stays spare. */
    final boolean needsPlace;

    /** When it came, or a waiter of its group was last let in, whichever is later. */
    long movedAt = Nanos.now();

    /** A hash of its stack; 0 until it has waited for a while. */
    int callSite;

    boolean admitted;

    Waiter(ConnectionHolder holder, TrackedDataSource source, Condition woken) {
        this.holder = holder;
        this.source = source;
        this.woken = woken;
        this.needsPlace = holder.needsPlace(source);
    }

    /** Whether what keeps this one waiting keeps the other waiting too. */
    boolean waitsLike(Waiter other) {
        return source == other.source && needsPlace == other.needsPlace;
    }

    /** On its own thread. */
    void noteCallSite() {
        callSite = StackWalker.getInstance()
                .walk(frames -> frames.mapToInt(frame -> frame.getClassName().hashCode() + frame.getByteCodeIndex())
                        .reduce(1, (hash, frame) -> 31 * hash + frame));
    }
}
