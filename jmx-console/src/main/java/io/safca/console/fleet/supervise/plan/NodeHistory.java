package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.diagnose.Finding;
import io.safca.console.fleet.supervise.diagnose.NodeCondition;
import io.safca.console.fleet.supervise.diagnose.NodeDiagnosis;
import io.safca.console.fleet.supervise.observe.Observation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What the planner remembers of each node, and of the actions under way. */
final class NodeHistory {
    private static final class Entry {
        /** When it was first seen, or last acted on. */
        final long since;

        /** What happened then. */
        final String excuse;

        boolean restarting;
        boolean heldUp;
        boolean slowedByItself;
        int roundsAiling;

        Entry(long since, String excuse) {
            this.since = since;
            this.excuse = excuse;
        }
    }

    private final long graceMillis;
    private final Map<String, Entry> entries = new HashMap<>();
    private final List<Action> underWay = new ArrayList<>();
    private Set<String> names = Set.of();

    NodeHistory(Duration grace) {
        graceMillis = grace.toMillis();
    }

    /** A node that leaves the membership while it restarts, as a pod does, still counts until its grace ends. */
    void update(Observation seen) {
        names = seen.members();
        for (Observation.Node node : seen.nodes()) {
            Entry entry = entries.computeIfAbsent(node.member().name(), name -> new Entry(seen.millis(), "it is new"));
            entry.restarting &= !NodeDiagnosis.serves(node);
        }
        entries.values().forEach(entry -> entry.restarting &= seen.millis() - entry.since < graceMillis);
        entries.entrySet()
                .removeIf(entry -> !names.contains(entry.getKey())
                        && !entry.getValue().restarting
                        && !restartsInPlace(entry.getKey()));
    }

    private boolean restartsInPlace(String name) {
        return actionOn(name)
                .filter(action -> action.kind() == Action.Kind.RESTART)
                .isPresent();
    }

    private Optional<Action> actionOn(String name) {
        return underWay.stream()
                .filter(each -> each.node() != null && each.node().name().equals(name))
                .findAny();
    }

    /** Why a node's trouble does not count, if it does not. */
    Optional<String> excuse(Member node, long now) {
        Optional<Action> action = actionOn(node.name());
        if (action.isPresent()) {
            return Optional.of("its " + action.get().kind() + " is under way");
        }
        return now - entry(node).since < graceMillis
                ? Optional.of(entry(node).excuse + ", and within its grace")
                : Optional.empty();
    }

    boolean wasHeldUp(Member node) {
        return entry(node).heldUp;
    }

    /** Returns the latest word on that, which may be this round's. */
    boolean slowedByItself(Member node, Optional<Boolean> now) {
        Entry entry = entry(node);
        entry.slowedByItself = now.orElse(entry.slowedByItself);
        return entry.slowedByItself;
    }

    /** Returns for how many rounds in a row it has been ailing. */
    int note(Finding finding, boolean ailing) {
        Entry entry = entry(finding.node().member());
        entry.heldUp = finding.is(NodeCondition.HELD_UP);
        entry.roundsAiling = ailing ? entry.roundsAiling + 1 : 0;
        return entry.roundsAiling;
    }

    /** A stable sort leaves nodes that were there from the start in the order of the membership. */
    Comparator<Finding> oldestFirst() {
        return Comparator.comparingLong(finding -> entry(finding.node().member()).since);
    }

    void began(Action action) {
        underWay.add(action);
    }

    /** A restart counts until the node is back, so that a command which returns at once cannot take the whole fleet down. */
    void ended(Action action, boolean done, long now) {
        underWay.remove(action);
        if (action.node() != null) {
            Entry entry = new Entry(now, "its " + action.kind() + (done ? " is done" : " was called for"));
            entry.restarting = action.restarts() && !(done && action.kind() == Action.Kind.REPLACE);
            entries.put(action.node().name(), entry);
        }
    }

    List<Action> underWay() {
        return underWay;
    }

    /** How many have left the membership for their restart. */
    int away() {
        return (int)
                entries.keySet().stream().filter(name -> !names.contains(name)).count();
    }

    long restarting() {
        return underWay.stream().filter(Action::restarts).count()
                + entries.values().stream().filter(entry -> entry.restarting).count();
    }

    private Entry entry(Member node) {
        return Objects.requireNonNull(entries.get(node.name()));
    }
}
