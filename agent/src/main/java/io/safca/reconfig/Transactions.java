package io.safca.reconfig;

import io.safca.definition.Blueprint;
import io.safca.definition.Configuration;
import io.safca.definition.Definition;
import io.safca.definition.Refusal;
import io.safca.model.Author;
import io.safca.model.Change;
import io.safca.model.Event;
import io.safca.model.Mode;
import io.safca.model.Nanos;
import io.safca.model.Spelling;
import io.safca.model.Text;
import io.safca.pool.Pool;
import io.safca.reconfig.Amendment.ModeSwitch;
import io.safca.reconfig.Amendment.Redefinition;
import io.safca.reconfig.Layers.Delta;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        Author author = new Author(Author.Role.AGENT, "journal", "", 0);
        Layers before = reconfigurer.layers();
        List<String> replaced = before.amendments().stream()
                .filter(each -> !each.byRule())
                .map(Amendment::key)
                .toList();
        List<Amendment> plain = new ArrayList<>();
        List<Amendment> definitions = new ArrayList<>();
        for (Amendment amendment : stored) {
            if (!(amendment instanceof ModeSwitch mode)) {
                (amendment instanceof Redefinition ? definitions : plain).add(amendment);
            } else if (withMode) {
                reconfigurer.switchMode(mode, author);
            }
        }
        Layers after = withThoseThatFit(before.with(new Delta(plain, replaced)), definitions, author);
        undos.clear();
        var unused = reconfigurer.install(between(before, after), author);
        if (withMode) {
            killSwitch.followConfiguration();
        }
    }

    /** The file may have changed since they were stored. Removals go first, as they can only make room. */
    private Layers withThoseThatFit(Layers base, List<Amendment> definitions, Author author) {
        try {
            return base.with(new Delta(definitions, List.of()));
        } catch (IllegalArgumentException together) {
            definitions.sort(Comparator.comparing(each -> ((Redefinition) each).definition() != null));
            Layers layers = base;
            for (Amendment definition : definitions) {
                try {
                    layers = layers.with(new Delta(List.of(definition), List.of()));
                } catch (IllegalArgumentException e) {
                    events.report(
                            Event.AGENT,
                            author,
                            Event.REFUSAL,
                            "of the stored " + definition.key(),
                            String.valueOf(e.getMessage()));
                }
            }
            return layers;
        }
    }

    public String apply(List<Change> script, Author author) {
        return inTurn(author, () -> {
            ScriptRun run = run(script, author);
            boolean idle = author.role() == Author.Role.RULE && run.changesNothing();
            return idle ? Done.NOTHING : commit(run.transaction(), run.delta(), author);
        });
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
        Transaction transaction = run(script, Author.OPERATOR).transaction();
        String objection = check(transaction);
        if (objection != null) {
            throw new IllegalArgumentException(objection);
        }
        return String.join("\n", new Report(transaction).lines());
    }

    /** Adds or replaces definitions. They are made in the turn, of those in force, so that no one's change is lost. */
    public String define(Function<Blueprint, List<Definition>> definitions, Author author) {
        return inTurn(author, () -> {
            Layers before = reconfigurer.layers();
            List<Amendment> put = new ArrayList<>();
            long next = before.nextOrder();
            for (Definition definition : definitions.apply(before.blueprint)) {
                Redefinition added = new Redefinition(next++, definition.key(), definition);
                long order = Objects.requireNonNullElse(before.amendment(added.key()), added)
                        .order();
                put.add(new Redefinition(order, definition.key(), definition));
            }
            Delta delta = new Delta(put, List.of());
            Blueprint after = before.with(delta).blueprint;
            put.forEach(each -> after.requireProbesOf(Objects.requireNonNull(((Redefinition) each).definition())));
            return commit(delta, author);
        });
    }

    public String remove(Definition.Key key, Author author) {
        return inTurn(author, () -> {
            Layers before = reconfigurer.layers();
            if (before.blueprint.get(key) == null) {
                List<String> names = before.blueprint.of(Definition.class).stream()
                        .filter(each -> each.key().type() == key.type())
                        .map(Definition::name)
                        .toList();
                throw Refusal.KNOWN_TARGET.because(
                        "there is no " + key.type() + " " + Text.quote(key.name()) + Spelling.hint(key.name(), names));
            }
            Redefinition removal = new Redefinition(before.nextOrder(), key, null);
            List<String> dropped = new ArrayList<>();
            for (Amendment each : before.amendments()) {
                if (key.type() == Definition.Type.DOMAIN
                        && each instanceof Amendment.Setting setting
                        && setting.domain()
                        && setting.target().text().equals(key.name())) {
                    dropped.add(each.key());
                }
            }
            boolean inFile = before.configured.blueprint().get(key) != null;
            if (!inFile) {
                dropped.add(removal.key());
            }
            return commit(new Delta(inFile ? List.of(removal) : List.of(), dropped), author);
        });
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
                        author));
    }

    /** Takes back the latest commit of an operator that has not been taken back. */
    public String undo(Author author) {
        return inTurn(author, () -> {
            Delta inverse = undos.peek();
            if (inverse == null) {
                throw new IllegalArgumentException("there is nothing to undo since this JVM started");
            }
            Layers before = reconfigurer.layers();
            Done done = settle(between(before, before.with(inverse)), inverse, author);
            undos.pop();
            return done;
        });
    }

    /** Puts a new reading of the file in force. */
    public String configure(Configuration configuration, String note) {
        return inTurn(Author.FILE, () -> {
            Layers before = reconfigurer.layers();
            Done done =
                    settle(between(before, before.with(configuration)), new Delta(List.of(), List.of()), Author.FILE);
            killSwitch.followConfiguration();
            String summary = "the file has been read again, with " + Text.count(done.lines.size(), "change")
                    + (note.isEmpty() ? "" : "; " + note);
            events.report(Event.AGENT, Author.FILE, "config", "reloaded", summary);
            return new Done(
                    Stream.concat(Stream.of(summary), done.lines.stream()).toList(), done.pools);
        });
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

    private record Done(List<String> lines, Collection<Pool> pools) {
        static final Done NOTHING = new Done(List.of(), List.of());
    }

    private String inTurn(Author author, Supplier<Done> work) {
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
        return done.lines.isEmpty() ? "no pool or definition is any different" : String.join("\n", done.lines);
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

    private ScriptRun run(List<Change> script, Author author) {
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
        return commit(between(before, before.with(delta)), delta, author);
    }

    private Done commit(Transaction transaction, Delta delta, Author author) {
        Delta inverse = transaction.before.inverse(delta);
        Done done = settle(transaction, delta, author);
        if (author.role() == Author.Role.OPERATOR) {
            undos.push(inverse);
            if (undos.size() > MOST_UNDOS) {
                undos.removeLast();
            }
        }
        return done;
    }

    private Done settle(Transaction transaction, Delta delta, Author author) {
        String objection = check(transaction);
        if (objection != null) {
            throw audited(author, objection);
        }
        try {
            if (author.role() == Author.Role.OPERATOR) {
                store.write(delta.put().stream().filter(each -> !each.byRule()).toList(), delta.dropped());
            }
        } catch (IOException e) {
            throw audited(author, unsaved(e));
        }
        return new Done(
                reconfigurer.install(transaction, author),
                transaction.steps.stream()
                        .map(Transaction.Step::pool)
                        .distinct()
                        .toList());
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
