package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.protocol.Choices;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.settings.Pin;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.FleetChange;
import io.safca.reconfig.settings.Amendment.FleetChange.Phase;
import io.safca.reconfig.settings.SettingsLayers.Delta;
import io.safca.reconfig.transaction.FleetChanges.Hold;
import io.safca.thread.Ticker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's part in a two-phase commit; {@link FleetChanges} has the states. Every step may be repeated, and answers with the
 * phase that the change is in, which need not be the one asked for. A refusal is an {@link IllegalArgumentException}.
 */
public final class Participant {
    private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");
    private static final long LONGEST_HOLD = 300 * Nanos.SECOND;
    private static final long HOLD_AFTER_RESTART = 15 * Nanos.SECOND;

    private final ChangeLock lock;
    private final Commits commits;
    private final Reconfigurer reconfigurer;
    private final FleetChanges changes;
    private final EventLog events;
    private final Ticker abandonment = new Ticker(this::takeBackIfAbandoned);

    /** Until when the console has last renewed its change. A canary that hears no more by then goes back by itself. */
    private volatile long renewedUntil = Nanos.now() + HOLD_AFTER_RESTART;

    /**
     * A change, as a console proposes it.
     *
     * @param pinSeconds how long the pins that it makes last; 0 for no expiry
     * @param nodes how many nodes take part
     * @param canary whether this node is to be changed ahead of the others
     */
    public record Proposal(
            String id, String text, List<Change> script, long pinSeconds, long nodes, boolean canary, Author author) {}

    /** Where a change stands after a step, what the step did or, in preparing, would do, and to which pools. */
    public record Step(Phase phase, List<String> lines, List<String> pools) {}

    public Participant(Transactions transactions, Reconfigurer reconfigurer, EventLog events) {
        this.lock = transactions.lock();
        this.commits = transactions.commits();
        this.reconfigurer = reconfigurer;
        this.changes = commits.fleetChanges();
        this.events = events;
        if (unjudgedCanary() != null) {
            abandonment.start();
        }
    }

    public List<FleetChange> changes() {
        return changes.all();
    }

    /** How long the change stays prepared; 0 if it is not. */
    public long holdLeft(String id) {
        Hold hold = changes.hold();
        return hold == null || !hold.id().equals(id) ? 0 : Math.min(LONGEST_HOLD, hold.until() - Nanos.now());
    }

    /**
     * Checks the change, and keeps other operators' changes out until the hold ends. To repeat it renews the hold; on a canary
     * that has committed, it aborts a change of which an operator has undone any part. To repeat it as no canary
     * says that the change has been judged, and is to stay.
     */
    public Step prepare(Proposal proposal, long holdNanos) {
        if (holdNanos <= 0 || holdNanos > LONGEST_HOLD) {
            throw new IllegalArgumentException(
                    "a hold must be above 0, and " + Text.duration(LONGEST_HOLD) + " at most");
        }
        String id = proposal.id;
        return step(id, proposal.author, () -> {
            FleetChange known = changes.get(id);
            if (known == null ? unjudgedCanary() == null : known.isOpen()) {
                renewedUntil = Nanos.now() + holdNanos;
            }
            if (changes.extend(id, Nanos.now() + holdNanos) != null) {
                return CommitResult.NOTHING;
            }
            if (known != null) {
                return renewCanary(known, proposal.canary);
            }
            for (FleetChange other : changes.all()) {
                if (other.isOpen()) {
                    throw new IllegalArgumentException(other + " has not ended; `safca fleet recover` ends it");
                }
            }
            CommitResult would = commits.rehearse(pinned(proposal.script, proposal.pinSeconds));
            FleetChange change = new FleetChange(
                    changes.nextOrder(),
                    id,
                    Phase.PREPARED,
                    proposal.text,
                    proposal.author.who(),
                    proposal.nodes,
                    proposal.canary,
                    List.of(),
                    List.of());
            changes.prepare(
                    change,
                    new Hold(id, proposal.script, proposal.pinSeconds, proposal.author, Nanos.now() + holdNanos));
            tell(change, proposal.author, "it expires in " + Text.duration(holdNanos));
            return would;
        });
    }

    private CommitResult renewCanary(FleetChange change, boolean stillCanary) {
        if (change.phase() != Phase.COMMITTED || !change.canary()) {
            return CommitResult.NOTHING;
        }
        if (!change.made().stream().allMatch(this::stands)) {
            return drop(change, Author.operator("", "it was undone or changed on the canary"));
        }
        if (!stillCanary) {
            FleetChange judged = change.judged();
            commits.save(List.of(judged), List.of(), Author.OPERATOR);
            changes.put(judged);
        }
        return CommitResult.NOTHING;
    }

    private @Nullable FleetChange unjudgedCanary() {
        return changes.all().stream()
                .filter(each -> each.phase() == Phase.COMMITTED && each.canary())
                .findFirst()
                .orElse(null);
    }

    private long takeBackIfAbandoned() {
        if (renewedUntil <= Nanos.now()) {
            Author author = Author.operator("", "the console that watched this canary is no longer heard");
            var unused = lock.run(author, () -> {
                FleetChange canary = unjudgedCanary();
                return canary == null || renewedUntil > Nanos.now() ? CommitResult.NOTHING : drop(canary, author);
            });
        }
        return unjudgedCanary() == null ? Nanos.NEVER : Math.min(Nanos.SECOND, renewedUntil - Nanos.now());
    }

    /** The script is checked again, since the mode, the file or the load may have changed. A refusal aborts it. */
    public Step commit(String id) {
        return step(id, Author.OPERATOR, () -> {
            Hold hold = changes.extend(id, Nanos.NEVER);
            FleetChange prepared = changes.get(id);
            if (prepared == null) {
                changes.put(FleetChange.unknown(changes.nextOrder(), id));
            }
            if (hold == null || prepared == null) {
                return CommitResult.NOTHING;
            }
            FleetChange outcome = prepared.closed(Phase.ABORTED);
            try {
                ScriptRun run = commits.run(pinned(hold.script(), hold.pinSeconds()), hold.author());
                Delta delta = run.delta();
                FleetChange committed = prepared.committed(
                        delta.put(), reconfigurer.layers().inverse(delta).put());
                CommitResult done = commits.commit(run.transaction(), delta, List.of(committed), hold.author());
                outcome = committed;
                return done;
            } finally {
                changes.put(outcome);
                if (prepared.canary()) {
                    abandonment.start();
                }
            }
        });
    }

    /** Makes a committed change final. */
    public Step settle(String id) {
        return step(id, Author.OPERATOR, () -> {
            FleetChange change = changes.get(id);
            if (change == null) {
                throw new IllegalArgumentException("there is no fleet change " + id);
            }
            if (change.phase() == Phase.COMMITTED) {
                FleetChange settled = change.closed(Phase.SETTLED);
                commits.save(List.of(settled), changes.outdatedBySettling(), Author.OPERATOR);
                changes.put(settled);
            }
            return CommitResult.NOTHING;
        });
    }

    /** Drops a prepared change, takes back a committed one, and bars one that is still on its way. */
    public Step abort(String id, String why) {
        Author author = Author.operator("", why);
        return step(id, author, () -> {
            FleetChange change = changes.get(id);
            if (change == null) {
                changes.put(FleetChange.unknown(changes.nextOrder(), id));
            }
            return change == null || !change.isOpen() ? CommitResult.NOTHING : drop(change, author);
        });
    }

    private CommitResult drop(FleetChange change, Author author) {
        CommitResult done = change.phase() == Phase.COMMITTED ? takeBack(change, author) : CommitResult.NOTHING;
        FleetChange aborted = change.closed(Phase.ABORTED);
        changes.put(aborted);
        tell(aborted, author, "nothing of it remains");
        return done;
    }

    private boolean stands(Amendment made) {
        Amendment present = reconfigurer.layers().amendment(made.key());
        return present != null
                && present.order() == made.order()
                && present.toString().equals(made.toString());
    }

    /** A setting that someone has changed again since is theirs, and stays. No constraint can keep the rest from going back. */
    private CommitResult takeBack(FleetChange change, Author author) {
        Map<String, Amendment> replaced = new HashMap<>();
        change.replaced().forEach(old -> replaced.put(old.key(), old));
        Delta back = new Delta(new ArrayList<>(), new ArrayList<>());
        for (Amendment made : change.made()) {
            if (stands(made)) {
                Amendment old = replaced.get(made.key());
                if (old == null) {
                    back.dropped().add(made.key());
                } else {
                    back.put().add(old);
                }
            }
        }
        return commits.takeBack(back, change.key(), author);
    }

    private Step step(String id, Author author, Supplier<CommitResult> work) {
        if (!ID.matcher(id).matches()) {
            throw new IllegalArgumentException(
                    Text.quote(id) + " is no id of a change: it takes up to 64 letters, digits and dashes");
        }
        CommitResult done = lock.run(author, work);
        FleetChange change = changes.get(id);
        return new Step(
                change == null ? Phase.ABORTED : change.phase(),
                done.lines(),
                done.pools().stream().map(pool -> pool.name().toString()).toList());
    }

    /** A pin's time runs from the commit. */
    static List<Change> pinned(List<Change> script, long seconds) {
        return script.stream()
                .map(change -> change.edit() instanceof Edit.OfPin pinning && pinning.pin() != null
                        ? new Change(
                                change.pools(),
                                new Edit.OfPin(Pin.lasting(pinning.pin().architecture(), seconds)),
                                change.aim())
                        : change)
                .toList();
    }

    private void tell(FleetChange change, Author author, String what) {
        events.report(Event.AGENT, author, Event.COMMAND, Choices.label(change.phase()), change + ": " + what);
    }
}
