package io.safca.reconfig;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Choices;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PoolSettings;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a transaction does, as lines for whoever asked and as events. It is made before the change, which may drain a queue. */
public final class ChangeReport {
    private final List<Line> lines = new ArrayList<>();

    /** With no subject, a line is no event. */
    private record Line(String text, String pool, String subject, String from, String to, String reason) {
        static Line remark(String text) {
            return new Line(text, "", "", "", "", "");
        }
    }

    public ChangeReport(Transaction transaction) {
        if (transaction.before.definitionSet != transaction.after.definitionSet) {
            compare(transaction.before.definitionSet, transaction.after.definitionSet);
        }
        Configuration before = transaction.before.configured;
        Configuration after = transaction.after.configured;
        compare("include", globs(before.include()), globs(after.include()));
        compare("exclude", globs(before.exclude()), globs(after.exclude()));
        compare("budget", Integer.toString(before.budget()), Integer.toString(after.budget()));
        for (Amendment old : transaction.before.amendments()) {
            if (old instanceof Amendment.LearnedLimit limit && transaction.after.amendment(limit.key()) == null) {
                String threads = Integer.toString(limit.threads());
                lines.add(new Line(limit + " is lifted", limit.pool(), Event.LEARNED_LIMIT, threads, "none", "lifted"));
            }
        }
        transaction.steps.forEach(step -> lines.add(line(step, transaction.effective(step.pool(), step.to()))));
        transaction.skipped.forEach(objection -> lines.add(Line.remark("skipped: " + objection)));
    }

    public List<String> lines() {
        return lines.stream().map(Line::text).toList();
    }

    List<String> publish(EventLog events, Author author) {
        for (Line line : lines) {
            if (!line.subject.isEmpty()) {
                events.add(line.pool, author, line.subject, line.from, line.to, line.reason);
            }
        }
        return lines();
    }

    private static String globs(List<Glob> globs) {
        return globs.isEmpty() ? "none" : globs.stream().map(Glob::text).collect(Collectors.joining(";"));
    }

    private void compare(String option, String from, String to) {
        if (!from.equals(to)) {
            lines.add(new Line(option + " " + from + " -> " + to, Event.AGENT, option, from, to, "set"));
        }
    }

    private void compare(DefinitionSet before, DefinitionSet after) {
        for (Definition old : before.of(Definition.class)) {
            if (after.get(old.key()) == null) {
                add(old, "removed", old.name(), "none", "removed");
            }
        }
        for (Definition next : after.of(Definition.class)) {
            Definition old = before.get(next.key());
            if (old == null || !old.source().equals(next.source())) {
                String verb = old == null ? "added" : "replaced";
                add(next, verb, old == null ? "none" : old.name(), next.name(), verb + " (" + next.describe() + ")");
            }
        }
    }

    private void add(Definition definition, String verb, String from, String to, String reason) {
        lines.add(new Line(
                definition.key() + " " + verb,
                Event.AGENT,
                definition.key().type().toString(),
                from,
                to,
                reason));
    }

    private static Line line(Transaction.Step step, EffectiveSettings effective) {
        Pool pool = step.pool();
        String key = step.key();
        PoolSettings now = step.to().settings();
        boolean pinning = key.equals("architecture");
        String from = value(pool, step.from().settings(), key);
        String to = value(pool, now, key);
        if (from.equals(to) && !step.includes() && !(pinning && now.pin() != null)) {
            return Line.remark(pool.name() + (pinning ? " is not pinned" : ": " + key + " is " + to + " already"));
        }
        List<String> notes = new ArrayList<>();
        if (pinning) {
            Pin pin = now.pin();
            from = pool.architecture().name();
            to = (pin == null ? Architecture.HSHA : pin.architecture()).name();
            notes.add(pin == null ? "resumed" : "pinned " + pin.term());
            if (pin == null && effective.managed()) {
                notes.add("policy " + now.policy() + " decides");
            }
        } else if (key.equals("policy") && !effective.managed()) {
            notes.add("the pool is only watched, because " + effective.watchedBecause());
        } else if (key.equals("policy") && now.pin() != null) {
            notes.add("the pin comes first");
        }
        if (step.includes() && !step.to().excluded()) {
            notes.add("this " + Choices.label(pool.shape().kind()) + " pool is included from now on");
        }
        String note = String.join("; ", notes);
        int queued = pool.shape().seesArrivals() ? pool.meter().quickBacklog() : 0;
        String load = Text.count(pool.workers().size(), "thread") + ", " + queued + " queued";
        return new Line(
                pool.name() + ": " + key + " " + from + " -> " + to + (note.isEmpty() ? "" : ", " + note),
                pool.name().toString(),
                key,
                from,
                to,
                (note.isEmpty() ? "set" : note) + " (" + load + ")");
    }

    private static String value(Pool pool, PoolSettings settings, String key) {
        int own = pool.shape().size();
        return key.equals("size")
                ? Integer.toString(
                        settings.size().threads(own, own, settings.ceiling().threads(own)))
                : Edit.in(settings, key).value();
    }
}
