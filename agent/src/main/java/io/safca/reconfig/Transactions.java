package io.safca.reconfig;

import io.safca.definition.Blueprint;
import io.safca.definition.Configuration;
import io.safca.definition.Definition;
import io.safca.model.Author;
import io.safca.model.Change;
import io.safca.model.Event;
import io.safca.model.Mode;
import io.safca.model.Nanos;
import io.safca.model.Text;
import io.safca.pool.Pool;
import io.safca.reconfig.Amendment.ModeSwitch;
import io.safca.reconfig.Layers.Delta;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way in for operators, rules and the file. A change takes its turn, is worked out and checked on a copy, is written
 * to the store, and only then takes effect. Each method returns a line for each thing done. A refusal is an {@link
 * IllegalArgumentException}, and changes nothing.
 */
public final class Transactions {
    private static final int MOST_UNDOS = 100;
    private static final long LONGEST_WAIT = 10 * Nanos.SECOND;

    private final Reconfigurer reconfigurer;
    private final Store store;
    private final EventLog events;
    private final Supplier<Collection<Pool>> listed;
    private final Runnable afterChange;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final KillSwitch killSwitch;
    private final FleetChanges fleetChanges = new FleetChanges();

    /** Guarded by the turn: what leads back from each of the latest commits of operators, the last one first. */
    private final Deque<Delta> undos = new ArrayDeque<>();

    /**
     * @param listed the pools that operators see. One that has ended stands for the next pool of its name, so that a site of
     *     short-lived pools can be changed between two of them.
     * @param afterChange runs once a change is in force; two may run at once
     */
    public Transactions(
            Reconfigurer reconfigurer,
            Store store,
            EventLog events,
            Supplier<Collection<Pool>> listed,
            Runnable afterChange) {
        this.reconfigurer = reconfigurer;
        this.store = store;
        this.events = events;
        this.listed = listed;
        this.afterChange = afterChange;
        this.killSwitch =
                new KillSwitch(reconfigurer, events, afterChange, store == Store.NONE ? null : this::saveInTurn);
    }

    /** Takes over what a store held, in place of operators' earlier amendments. At the start, that includes the mode. */
    public void restore(List<Amendment> stored, boolean withMode) {
        Layers before = reconfigurer.layers();
        if (withMode) {
            Restoration.only(ModeSwitch.class, stored)
                    .forEach(mode -> reconfigurer.switchMode(mode, Restoration.JOURNAL));
        }
        fleetChanges.restore(Restoration.only(Amendment.FleetChange.class, stored));
        undos.clear();
        var unused = reconfigurer.install(between(before, Restoration.of(before, stored, events)), Restoration.JOURNAL);
        if (withMode) {
            killSwitch.followConfiguration();
        }
    }

    FleetChanges fleetChanges() {
        return fleetChanges;
    }

    public String apply(List<Change> script, Author author) {
        return inTurn(author, () -> {
                    ScriptRun run = run(script, author);
                    boolean idle = author.role() == Author.Role.RULE && run.changesNothing();
                    return idle ? Done.NOTHING : commit(run.transaction(), run.delta(), List.of(), author);
                })
                .text();
    }

    /** For one of the application's threads, which must not wait for a turn that someone else may spend on the disk. */
    public void applyUnlessBusy(List<Change> script, Author author) {
        if (!turn.tryLock()) {
            throw new IllegalArgumentException("another change was under way, and a task's thread does not wait");
        }
        try {
            var unused = apply(script, author);
        } finally {
            turn.unlock();
        }
    }

    /** Says what {@link #apply} would, and changes nothing. */
    public String dryRun(List<Change> script) {
        return String.join("\n", rehearse(script).lines);
    }

    Done rehearse(List<Change> script) {
        Transaction transaction = run(script, Author.OPERATOR).transaction();
        String objection = check(transaction);
        if (objection != null) {
            throw new IllegalArgumentException(objection);
        }
        return new Done(new Report(transaction).lines(), transaction.pools());
    }

    /** Adds or replaces definitions. They are made in the turn, of those in force, so that no one's change is lost. */
    public String define(Function<Blueprint, List<Definition>> definitions, Author author) {
        return inTurn(author, () -> {
                    Layers before = reconfigurer.layers();
                    return commit(Redefinitions.adding(before, definitions.apply(before.blueprint)), author);
                })
                .text();
    }

    public String remove(Definition.Key key, Author author) {
        return inTurn(author, () -> commit(Redefinitions.removing(reconfigurer.layers(), key), author))
                .text();
    }

    /** Drops all that operators and rules have changed, but for the mode, so that the options and the file alone count. */
    public String reset(Author author) {
        return inTurn(
                        author,
                        () -> commit(
                                new Delta(
                                        List.of(),
                                        reconfigurer.amendments().stream()
                                                .map(Amendment::key)
                                                .toList()),
                                author))
                .text();
    }

    /** Takes back the latest commit of an operator that has not been taken back. */
    public String undo(Author author) {
        return inTurn(author, () -> {
                    Delta inverse = undos.peek();
                    if (inverse == null) {
                        throw new IllegalArgumentException("there is nothing to undo since this JVM started");
                    }
                    Layers before = reconfigurer.layers();
                    Done done = enact(between(before, before.with(inverse)), inverse, List.of(), author);
                    undos.pop();
                    return done;
                })
                .text();
    }

    /** Puts a new reading of the file in force. */
    public String configure(Configuration configuration, String note) {
        return inTurn(Author.FILE, () -> {
                    Layers before = reconfigurer.layers();
                    Done done = enact(
                            between(before, before.with(configuration)),
                            new Delta(List.of(), List.of()),
                            List.of(),
                            Author.FILE);
                    killSwitch.followConfiguration();
                    String summary = "the file has been read again, with " + Text.count(done.lines.size(), "change")
                            + (note.isEmpty() ? "" : "; " + note);
                    events.report(Event.AGENT, Author.FILE, "config", "reloaded", summary);
                    return new Done(
                            Stream.concat(Stream.of(summary), done.lines.stream())
                                    .toList(),
                            done.pools);
                })
                .text();
    }

    public void setMode(Mode mode, Author author) {
        killSwitch.set(mode, author);
    }

    /** For the kill switch, which waits as long as it takes. */
    private void saveInTurn(KillSwitch.Saving saving) throws IOException {
        turn.lock();
        try {
            claim();
            saving.to(store);
        } finally {
            turn.unlock();
        }
    }

    record Done(List<String> lines, Collection<Pool> pools) {
        static final Done NOTHING = new Done(List.of(), List.of());

        String text() {
            return lines.isEmpty() ? "no pool or definition is any different" : String.join("\n", lines);
        }
    }

    Done inTurn(Author author, Supplier<Done> work) {
        boolean byRule = author.role() == Author.Role.RULE;
        awaitTurn(LONGEST_WAIT);
        Done done;
        try {
            if (author.role() == Author.Role.OPERATOR) {
                claim();
            }
            done = work.get();
        } catch (IOException e) {
            throw audited(author, unsaved(e));
        } finally {
            turn.unlock();
        }
        if (!byRule) {
            afterChange.run();
            Pool.awaitSwitch(done.pools);
        }
        return done;
    }

    /** A rule's thread may be a task's, whose interrupt is the application's to see. */
    private void awaitTurn(long patience) {
        boolean interrupted = Thread.interrupted();
        try {
            if (turn.tryLock(patience, TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throw new IllegalArgumentException("an earlier change is still under way, perhaps on a slow disk; try again");
    }

    private void claim() throws IOException {
        List<Amendment> stored = store.claim();
        if (stored != null) {
            restore(stored, /* withMode= */ false);
            afterChange.run();
        }
    }

    ScriptRun run(List<Change> script, Author author) {
        Map<Pool, Layers.Resolved> pools = new LinkedHashMap<>();
        addressable().forEach(pool -> pools.put(pool, reconfigurer.resolved(pool)));
        return new ScriptRun(reconfigurer.layers(), reconfigurer.mode(), pools, script, author);
    }

    /** One for each name, in their order. */
    private Collection<Pool> addressable() {
        Map<String, Pool> byName = new TreeMap<>();
        listed.get().forEach(pool -> byName.put(pool.name().toString(), pool));
        reconfigurer.pools().stream()
                .filter(pool -> !pool.ended())
                .forEach(pool -> byName.put(pool.name().toString(), pool));
        return byName.values();
    }

    private Transaction between(Layers before, Layers after) {
        return Transaction.between(before, after, reconfigurer.modeUnder(after.configured), addressable());
    }

    private Done commit(Delta delta, Author author) {
        Layers before = reconfigurer.layers();
        return commit(between(before, before.with(delta)), delta, List.of(), author);
    }

    /** {@code record} is the fleet change that this is, if it is one. It reaches the store in the same write. */
    Done commit(Transaction transaction, Delta delta, List<Amendment> record, Author author) {
        Delta inverse = transaction.before.inverse(delta);
        Done done = enact(transaction, delta, record, author);
        if (author.role() == Author.Role.OPERATOR) {
            undos.push(inverse);
            if (undos.size() > MOST_UNDOS) {
                undos.removeLast();
            }
        }
        return done;
    }

    private Done enact(Transaction transaction, Delta delta, List<Amendment> record, Author author) {
        boolean byOperator = author.role() == Author.Role.OPERATOR;
        FleetChanges.Hold hold = fleetChanges.hold();
        if (hold != null && byOperator && record.isEmpty() && !transaction.onlyRetreats()) {
            throw audited(
                    author,
                    "a change of the whole fleet is prepared here, by "
                            + hold.author().who() + "; try again when that ends, or expires in "
                            + Text.duration(hold.until() - Nanos.now()));
        }
        String objection = check(transaction);
        if (objection != null) {
            throw audited(author, objection);
        }
        if (byOperator) {
            save(Stream.concat(delta.put().stream(), record.stream()).toList(), delta.dropped(), author);
        }
        return install(transaction, author);
    }

    /** Goes back on a fleet's commit, and drops its record from the store in the same write. */
    Done takeBack(Delta back, String record, Author author) {
        Layers before = reconfigurer.layers();
        Transaction transaction = between(before, before.with(back));
        save(
                back.put(),
                Stream.concat(back.dropped().stream(), Stream.of(record)).toList(),
                author);
        undos.remove(back);
        return install(transaction, author);
    }

    void save(List<Amendment> put, List<String> dropped, Author author) {
        try {
            store.write(put.stream().filter(each -> !each.byRule()).toList(), dropped);
        } catch (IOException e) {
            throw audited(author, unsaved(e));
        }
    }

    private Done install(Transaction transaction, Author author) {
        return new Done(reconfigurer.install(transaction, author), transaction.pools());
    }

    private @Nullable String check(Transaction transaction) {
        transaction.checkFit();
        return transaction.objection(reconfigurer.constraints(), addressable());
    }

    private static String unsaved(IOException e) {
        return "the change is refused, since it cannot be saved: " + e.getMessage();
    }

    /** Rules and the file report their own refusals, of every kind. */
    private IllegalArgumentException audited(Author author, String why) {
        if (author.role() == Author.Role.OPERATOR) {
            events.report(Event.AGENT, author, Event.REFUSAL, "of a change", why);
        }
        return new IllegalArgumentException(why);
    }
}
