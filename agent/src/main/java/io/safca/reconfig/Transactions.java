package io.safca.reconfig;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.script.Change;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.Amendment.ModeSwitch;
import io.safca.reconfig.SettingsLayers.Delta;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one way in for operators, rules and the file. A change takes its turn, and in it becomes one of the {@link
 * Commits}. Each method returns a line for each thing done. A refusal is an {@link IllegalArgumentException}, and changes
 * nothing.
 */
public final class Transactions {
    private static final long LONGEST_WAIT = 10 * Nanos.SECOND;

    private final Reconfigurer reconfigurer;
    private final Store store;
    private final EventLog events;
    private final Runnable afterChange;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final KillSwitch killSwitch;
    private final Commits commits;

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
        this.commits = new Commits(reconfigurer, store, events, listed);
        this.afterChange = afterChange;
        this.killSwitch =
                new KillSwitch(reconfigurer, events, afterChange, store == Store.NONE ? null : this::saveInTurn);
    }

    /** Takes over what a store held, in place of operators' earlier amendments. At the start, that includes the mode. */
    public void restore(List<Amendment> stored, boolean withMode) {
        SettingsLayers before = reconfigurer.layers();
        if (withMode) {
            Restoration.only(ModeSwitch.class, stored)
                    .forEach(mode -> reconfigurer.switchMode(mode, Restoration.JOURNAL));
        }
        commits.restore(before, stored);
        if (withMode) {
            killSwitch.followConfiguration();
        }
    }

    Commits commits() {
        return commits;
    }

    public String apply(List<Change> script, Author author) {
        return inTurn(author, () -> {
                    ScriptRun run = commits.run(script, author);
                    boolean idle = author.role() == Author.Role.RULE && run.changesNothing();
                    return idle
                            ? CommitResult.NOTHING
                            : commits.commit(run.transaction(), run.delta(), List.of(), author);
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
        return String.join("\n", commits.rehearse(script).lines());
    }

    /** Adds or replaces definitions. They are made in the turn, of those in force, so that no one's change is lost. */
    public String define(Function<DefinitionSet, List<Definition>> definitions, Author author) {
        return inTurn(author, () -> {
                    SettingsLayers before = reconfigurer.layers();
                    return commits.commit(
                            Redefinitions.adding(before, definitions.apply(before.definitionSet)), author);
                })
                .text();
    }

    public String remove(Definition.Key key, Author author) {
        return inTurn(author, () -> commits.commit(Redefinitions.removing(reconfigurer.layers(), key), author))
                .text();
    }

    /** Drops all that operators and rules have changed, but for the mode, so that the options and the file alone count. */
    public String reset(Author author) {
        return inTurn(
                        author,
                        () -> commits.commit(
                                new Delta(
                                        List.of(),
                                        reconfigurer.amendments().stream()
                                                .map(Amendment::key)
                                                .toList()),
                                author))
                .text();
    }

    /** Keeps policies from giving a pool more threads than that, for as long as it has its present size. */
    public void learnLimit(Pool pool, int threads) {
        var unused = inTurn(Author.AGENT, () -> {
            IOException unsaved = null;
            try {
                claim();
            } catch (IOException e) {
                unsaved = e;
            }
            commits.learn(
                    new Amendment.LearnedLimit(
                            reconfigurer.layers().nextOrder(),
                            pool.name().toString(),
                            pool.shape().size(),
                            threads),
                    unsaved);
            return CommitResult.NOTHING;
        });
    }

    public String liftLimit(String pool, Author author) {
        String key = Amendment.LearnedLimit.keyOf(pool);
        return inTurn(
                        author,
                        () -> reconfigurer.layers().amendment(key) == null
                                ? new CommitResult(List.of(pool + " has no learned limit"), List.of())
                                : commits.commit(new Delta(List.of(), List.of(key)), author))
                .text();
    }

    /** Takes back the latest commit of an operator that has not been taken back. */
    public String undo(Author author) {
        return inTurn(author, () -> commits.undo(author)).text();
    }

    /** Puts a new reading of the file in force. */
    public String configure(Configuration configuration, String note) {
        return inTurn(Author.FILE, () -> {
                    CommitResult done = commits.configure(configuration);
                    killSwitch.followConfiguration();
                    String summary = "the file has been read again, with "
                            + Text.count(done.lines().size(), "change") + (note.isEmpty() ? "" : "; " + note);
                    events.report(Event.AGENT, Author.FILE, "config", "reloaded", summary);
                    return new CommitResult(
                            Stream.concat(Stream.of(summary), done.lines().stream())
                                    .toList(),
                            done.pools());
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

    CommitResult inTurn(Author author, Supplier<CommitResult> work) {
        boolean byRule = author.role() == Author.Role.RULE;
        awaitTurn(LONGEST_WAIT);
        CommitResult done;
        try {
            if (author.role() == Author.Role.OPERATOR) {
                claim();
            }
            done = work.get();
        } catch (IOException e) {
            throw commits.unsaved(author, e);
        } finally {
            turn.unlock();
        }
        if (!byRule) {
            afterChange.run();
            Pool.awaitSwitch(done.pools());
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
}
