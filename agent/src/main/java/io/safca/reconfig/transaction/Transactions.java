package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.script.Change;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.ModeSwitch;
import io.safca.reconfig.settings.Redefinitions;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.reconfig.settings.SettingsLayers.Delta;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one way in for operators, rules and the file. A change takes the {@link ChangeLock}, and under it becomes one of the {@link
 * Commits}. Each method returns a line for each thing done. A refusal is an {@link IllegalArgumentException}, and changes
 * nothing.
 */
public final class Transactions {

    private final Reconfigurer reconfigurer;
    private final EventLog events;
    private final KillSwitch killSwitch;
    private final Commits commits;
    private final ChangeLock lock;
    private final LearnedLimits learnedLimits;
    private final FleetSettings fleetSettings;

    /**
     * @param listed the pools that operators see. One that has ended stands for the next pool of its name, so that a site of
     *     short-lived pools can be changed between two of them.
     * @param afterChange runs once a change is in force; two may run at once
     */
    public Transactions(
            Reconfigurer reconfigurer,
            AmendmentStore store,
            EventLog events,
            Supplier<Collection<Pool>> listed,
            Runnable afterChange) {
        this.reconfigurer = reconfigurer;

        this.events = events;
        this.commits = new Commits(reconfigurer, store, events, listed);
        this.lock = new ChangeLock(store, commits, reconfigurer, afterChange);
        this.learnedLimits = new LearnedLimits(reconfigurer, commits, lock);
        this.killSwitch =
                new KillSwitch(reconfigurer, events, afterChange, store == AmendmentStore.NONE ? null : lock::save);
        this.fleetSettings = new FleetSettings(reconfigurer, commits, lock, killSwitch, events);
    }

    /** Takes over what a store held at the start, the mode included. */
    public void restore(List<Amendment> stored) {
        SettingsLayers before = reconfigurer.layers();
        Restoration.only(ModeSwitch.class, stored).forEach(mode -> reconfigurer.switchMode(mode, Restoration.JOURNAL));
        commits.restore(before, stored);
        killSwitch.followConfiguration();
    }

    public LearnedLimits learnedLimits() {
        return learnedLimits;
    }

    public FleetSettings fleetSettings() {
        return fleetSettings;
    }

    ChangeLock lock() {
        return lock;
    }

    Commits commits() {
        return commits;
    }

    public String apply(List<Change> script, Author author) {
        return lock.run(author, () -> {
                    ScriptRun run = commits.run(script, author);
                    boolean idle = author.role() == Author.Role.RULE && run.changesNothing();
                    return idle
                            ? CommitResult.NOTHING
                            : commits.commit(run.transaction(), run.delta(), List.of(), author);
                })
                .text();
    }

    /** For one of the application's threads, which must not wait for a lock that someone else may hold on a slow disk. */
    public void applyUnlessBusy(List<Change> script, Author author) {
        lock.runUnlessBusy(() -> apply(script, author));
    }

    /** Says what {@link #apply} would, and changes nothing. */
    public String dryRun(List<Change> script) {
        return String.join("\n", commits.rehearse(script).lines());
    }

    /** Adds or replaces definitions. They are made under the lock, of those in force, so that no one's change is lost. */
    public String define(Function<DefinitionSet, List<Definition>> definitions, Author author) {
        return lock.run(author, () -> {
                    SettingsLayers before = reconfigurer.layers();
                    return commits.commit(
                            Redefinitions.adding(before, definitions.apply(before.definitionSet)), author);
                })
                .text();
    }

    public String remove(Definition.Key key, Author author) {
        return lock.run(author, () -> commits.commit(Redefinitions.removing(reconfigurer.layers(), key), author))
                .text();
    }

    /** Drops all that operators and rules have changed, but for the mode, so that the options and the file alone count. */
    public String reset(Author author) {
        return lock.run(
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

    /** Takes back the latest commit of an operator that has not been taken back. */
    public String undo(Author author) {
        return lock.run(author, () -> commits.undo(author)).text();
    }

    /** Puts a new reading of the file in force. */
    public String configure(Configuration configuration, String note) {
        return lock.run(Author.FILE, () -> {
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
}
