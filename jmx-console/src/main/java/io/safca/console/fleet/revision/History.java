package io.safca.console.fleet.revision;

import io.safca.console.fleet.revision.Revision.Kind;
import io.safca.console.fleet.revision.Revision.State;
import io.safca.console.text.Failure;
import io.safca.protocol.fleet.DesiredSettings;
import io.safca.protocol.fleet.Labels;
import io.safca.protocol.script.Change;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's settings: its revisions, oldest first. The latest are all kept, and of the older ones those that still count.
 *
 * @param version rises with each change. It is a time, so that a table which is made anew or restored still overtakes the old one.
 */
public record History(long version, List<Revision> revisions) {
    public static final String KEY = "settings";
    public static final History EMPTY = new History(0, List.of());

    /** So many can be undone. */
    static final int KEPT = 100;

    public History {
        revisions = List.copyOf(revisions);
    }

    public DesiredSettings desiredFor(Map<String, String> labels, long now) {
        List<Revision> own =
                revisions.stream().filter(each -> each.isFor(labels)).toList();
        return new DesiredSettings(
                version,
                now,
                own.stream()
                        .filter(each -> each.kind() == Kind.SCRIPT)
                        .map(Revision::entry)
                        .toList(),
                own.stream()
                        .filter(each -> each.kind() == Kind.MODE)
                        .reduce((earlier, later) -> later)
                        .map(each -> new DesiredSettings.ModeEntry(each.time(), each.text(), each.who(), each.why()))
                        .orElse(null));
    }

    public Optional<Revision> find(Predicate<Revision> wanted) {
        return revisions.stream().filter(wanted).reduce((earlier, later) -> later);
    }

    public Optional<Revision> withId(String id) {
        return find(each -> each.id().equals(id));
    }

    public long lastNumber() {
        return revisions.isEmpty() ? 0 : revisions.get(revisions.size() - 1).number();
    }

    /** The same history, if it has that revision already. */
    History with(Revision asked, Revision.@Nullable Trial trial, long now) {
        if (withId(asked.id()).isPresent()) {
            return this;
        }
        List<Revision> next = new ArrayList<>(revisions);
        String text = asked.text();
        if (asked.kind() == Kind.UNDO) {
            Revision undone = toUndo(text);
            next.set(
                    next.indexOf(undone), undone.in(State.UNDONE, now, "revision " + (lastNumber() + 1) + " undid it"));
            text = Long.toString(undone.number());
        } else if (asked.kind() == Kind.SCRIPT) {
            find(Revision::isOnTrial).ifPresent(open -> {
                throw new Failure("revision " + open.number()
                        + " is being tried on a canary: wait for that, or run `safca fleet undo`");
            });
        }
        next.add(asked.entered(lastNumber() + 1, now, text, trial));
        return new History(Math.max(version + 1, now), compacted(next));
    }

    /** @param number empty for the latest that is not undone */
    private Revision toUndo(String number) {
        return find(each -> each.kind() == Kind.SCRIPT
                        && each.state() != State.UNDONE
                        && each.number() > lastNumber() - KEPT
                        && (number.isEmpty() || number.equals(Long.toString(each.number()))))
                .orElseThrow(() -> new Failure(
                        number.isEmpty()
                                ? "there is nothing to undo"
                                : "revision " + number + " is no script in force among the latest " + KEPT
                                        + ": see `safca fleet history`"));
    }

    /** Takes a trial from one state to the next; the same history if it is no longer in the first. */
    History advanced(Revision tried, State from, State to, String note, long now) {
        List<Revision> next = revisions.stream()
                .map(each -> each.id().equals(tried.id()) && each.state() == from ? each.in(to, now, note) : each)
                .toList();
        return next.equals(revisions) ? this : new History(Math.max(version + 1, now), next);
    }

    /** Only a revision that can no longer be undone makes an earlier one needless. */
    private static List<Revision> compacted(List<Revision> all) {
        List<Revision> old = all.subList(0, Math.max(0, all.size() - KEPT));
        List<Revision> kept = new ArrayList<>();
        for (int i = 0; i < old.size(); i++) {
            Revision each = old.get(i);
            if (each.isOnTrial()
                    || (each.state() == State.IN_FORCE && stillCounts(each, old.subList(i + 1, old.size())))) {
                kept.add(each);
            }
        }
        kept.addAll(all.subList(old.size(), all.size()));
        return kept;
    }

    private static boolean stillCounts(Revision revision, List<Revision> later) {
        Set<String> own = effects(revision);
        later.stream()
                .filter(each -> each.state() == State.IN_FORCE && Labels.match(each.selector(), revision.selector()))
                .forEach(each -> own.removeAll(effects(each)));
        return !own.isEmpty();
    }

    /** What it decides. To name a pool includes it, which outlasts the setting. */
    private static Set<String> effects(Revision revision) {
        Set<String> effects = new HashSet<>();
        if (revision.kind() == Kind.MODE) {
            effects.add("mode");
        } else if (revision.kind() == Kind.SCRIPT) {
            for (Change change : ScriptSyntax.parse(revision.text())) {
                effects.add(change.pools().text() + ":" + change.edit().key());
                if (change.includes()) {
                    effects.add("include " + change.pools().text());
                }
            }
        }
        return effects;
    }
}
