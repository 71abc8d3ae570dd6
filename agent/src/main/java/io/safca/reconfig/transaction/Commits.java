package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.script.Change;
import io.safca.reconfig.ChangeReport;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.Transaction;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.reconfig.settings.SettingsLayers.Delta;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a change: it is worked out and checked on a copy, is written to the store, and only then takes effect.
 * Once the agent has started, whoever commits or saves holds the {@link ChangeLock}; a rehearsal needs none.
 */
final class Commits {
    private static final int MOST_UNDOS = 100;

    private final Reconfigurer reconfigurer;
    private final AmendmentStore store;
    private final EventLog events;
    private final Supplier<Collection<Pool>> listed;
    private final FleetChanges fleetChanges = new FleetChanges();

    /** What leads back from each of the latest commits of operators, the last one first. */
    private final Deque<Delta> undos = new ArrayDeque<>();

    Commits(Reconfigurer reconfigurer, AmendmentStore store, EventLog events, Supplier<Collection<Pool>> listed) {
        this.reconfigurer = reconfigurer;
        this.store = store;
        this.events = events;
        this.listed = listed;
    }

    FleetChanges fleetChanges() {
        return fleetChanges;
    }

    /** Puts what a store held in place of operators' amendments in {@code before}. */
    void restore(SettingsLayers before, List<Amendment> stored) {
        fleetChanges.restore(Restoration.only(Amendment.FleetChange.class, stored));
        undos.clear();
        var unused = reconfigurer.install(between(before, Restoration.of(before, stored, events)), Restoration.JOURNAL);
    }

    CommitResult rehearse(List<Change> script) {
        Transaction transaction = run(script, Author.OPERATOR).transaction();
        String objection = check(transaction);
        if (objection != null) {
            throw new IllegalArgumentException(objection);
        }
        return new CommitResult(new ChangeReport(transaction).lines(), transaction.pools());
    }

    ScriptRun run(List<Change> script, Author author) {
        Map<Pool, SettingsLayers.Resolved> pools = new LinkedHashMap<>();
        addressable().forEach(pool -> pools.put(pool, reconfigurer.resolved(pool)));
        return new ScriptRun(reconfigurer.layers(), reconfigurer.mode(), pools, script, author);
    }

    /** One for each name, in their order. */
    Collection<Pool> addressable() {
        Map<String, Pool> byName = new TreeMap<>();
        listed.get().forEach(pool -> byName.put(pool.name().toString(), pool));
        reconfigurer.pools().stream()
                .filter(pool -> !pool.ended())
                .forEach(pool -> byName.put(pool.name().toString(), pool));
        return byName.values();
    }

    Transaction between(SettingsLayers before, SettingsLayers after) {
        return Transaction.between(before, after, reconfigurer.agentMode().under(after.configured), addressable());
    }

    CommitResult commit(Delta delta, Author author) {
        SettingsLayers before = reconfigurer.layers();
        return commit(between(before, before.with(delta)), delta, List.of(), author);
    }

    /** {@code record} is the fleet change that this is, if it is one. It reaches the store in the same write. */
    CommitResult commit(Transaction transaction, Delta delta, List<Amendment> record, Author author) {
        Delta inverse = transaction.before.inverse(delta);
        CommitResult done = enact(transaction, delta, record, author);
        if (author.role() == Author.Role.OPERATOR) {
            undos.push(inverse);
            if (undos.size() > MOST_UNDOS) {
                undos.removeLast();
            }
        }
        return done;
    }

    /** It takes effect even if it cannot be saved, since all that it does is lend less. */
    void learn(Amendment.LearnedLimit limit, @Nullable IOException unsaved) {
        SettingsLayers before = reconfigurer.layers();
        Transaction transaction = between(before, before.with(new Delta(List.of(limit), List.of())));
        IOException failure = unsaved;
        try {
            if (failure == null) {
                store.write(List.of(limit), List.of());
            }
        } catch (IOException e) {
            failure = e;
        }
        var unused = install(transaction, Author.AGENT);
        if (failure != null) {
            events.report(
                    limit.pool(),
                    Author.AGENT,
                    Event.FAILURE,
                    "to save the learned limit",
                    failure.getMessage() + "; it holds until this JVM ends");
        }
    }

    CommitResult undo(Author author) {
        Delta inverse = undos.peek();
        if (inverse == null) {
            throw new IllegalArgumentException("there is nothing to undo since this JVM started");
        }
        SettingsLayers before = reconfigurer.layers();
        CommitResult done = enact(between(before, before.with(inverse)), inverse, List.of(), author);
        undos.pop();
        return done;
    }

    CommitResult configure(Configuration configuration) {
        SettingsLayers before = reconfigurer.layers();
        return enact(
                between(before, before.with(configuration)), new Delta(List.of(), List.of()), List.of(), Author.FILE);
    }

    private CommitResult enact(Transaction transaction, Delta delta, List<Amendment> record, Author author) {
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
    CommitResult takeBack(Delta back, String record, Author author) {
        SettingsLayers before = reconfigurer.layers();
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
            throw unsaved(author, e);
        }
    }

    CommitResult install(Transaction transaction, Author author) {
        return new CommitResult(reconfigurer.install(transaction, author), transaction.pools());
    }

    @Nullable
    String check(Transaction transaction) {
        transaction.checkFit();
        return transaction.objection(reconfigurer.constraints(), addressable());
    }

    IllegalArgumentException unsaved(Author author, IOException e) {
        return audited(author, "the change is refused, since it cannot be saved: " + e.getMessage());
    }

    /** Rules and the file report their own refusals, of every kind. */
    private IllegalArgumentException audited(Author author, String why) {
        if (author.role() == Author.Role.OPERATOR) {
            events.report(Event.AGENT, author, Event.REFUSAL, "of a change", why);
        }
        return new IllegalArgumentException(why);
    }
}
