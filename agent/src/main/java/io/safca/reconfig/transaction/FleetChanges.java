package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.Change;
import io.safca.reconfig.settings.Amendment.FleetChange;
import io.safca.reconfig.settings.Amendment.FleetChange.Phase;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What this JVM knows of changes to its whole fleet. The consoles keep nothing, so these records are all there is to finish
 * or undo one from.
 *
 * <pre>
 * PREPARED  --commit--&gt;  COMMITTED  --settle--&gt;  SETTLED
 *     \--abort, or expiry--&gt;  ABORTED  &lt;--abort--/
 * </pre>
 *
 * A console settles only a change that it has seen committed on every node. So a node that aborts before it commits, as it may
 * at any time, has decided for all that the change is undone. A commit stops the clock before it begins, or a reader could see
 * an expiry that the commit then contradicts. This monitor guards the records; the {@link ChangeLock} orders the changes to them.
 */
final class FleetChanges {
    private static final int KEPT = 100;

    /** By id, the oldest first. */
    private final Map<String, FleetChange> changes = new LinkedHashMap<>();

    private @Nullable Hold hold;
    private long order;

    /** What only a prepared change has. It is not stored: to restart is to abort. */
    record Hold(String id, List<Change> script, long pinSeconds, Author author, long until) {
        Hold until(long instant) {
            return new Hold(id, script, pinSeconds, author, instant);
        }
    }

    synchronized List<FleetChange> all() {
        expire();
        return List.copyOf(changes.values());
    }

    synchronized @Nullable FleetChange get(String id) {
        expire();
        return changes.get(id);
    }

    synchronized @Nullable Hold hold() {
        expire();
        return hold;
    }

    synchronized long nextOrder() {
        return ++order;
    }

    synchronized void prepare(FleetChange change, Hold held) {
        put(change);
        hold = held;
    }

    /** Moves the expiry of a change that is prepared still, and returns its hold. */
    synchronized @Nullable Hold extend(String id, long until) {
        expire();
        if (hold == null || !hold.id.equals(id)) {
            return null;
        }
        hold = hold.until(until);
        return hold;
    }

    /** Settled changes outlive the rest, since a node that has been away is judged by them. */
    synchronized void put(FleetChange change) {
        changes.put(change.id(), change);
        order = Math.max(order, change.order());
        if (hold != null && hold.id.equals(change.id())) {
            hold = null;
        }
        if (change.phase() != Phase.PREPARED) {
            surplus(change.phase(), KEPT).forEach(old -> changes.remove(old.id()));
        }
    }

    /** The keys that the store may drop when one more change is settled. */
    synchronized List<String> outdatedBySettling() {
        return surplus(Phase.SETTLED, KEPT - 1).stream().map(FleetChange::key).toList();
    }

    private List<FleetChange> surplus(Phase phase, int kept) {
        List<FleetChange> like =
                changes.values().stream().filter(each -> each.phase() == phase).toList();
        return like.subList(0, Math.max(0, like.size() - kept));
    }

    synchronized void restore(List<FleetChange> stored) {
        stored.stream().sorted(Comparator.comparingLong(FleetChange::order)).forEach(this::put);
    }

    private void expire() {
        if (hold != null && hold.until <= Nanos.now()) {
            put(Objects.requireNonNull(changes.get(hold.id)).closed(Phase.ABORTED));
        }
    }
}
