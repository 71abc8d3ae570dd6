package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.protocol.Spelling;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.Refusal;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Size;
import io.safca.reconfig.Transaction;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.Inclusion;
import io.safca.reconfig.settings.Amendment.Setting;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.reconfig.settings.SettingsLayers.Resolved;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns a script into amendments, one statement after the other, against the pools that there are. */
final class ScriptRun {
    private static final int MOST_NAMES_SHOWN = 20;

    private final SettingsLayers layers;
    private final Mode mode;
    private final boolean byRule;

    /** Each pool, by name, as the statements so far have left it. */
    private final Map<Pool, Resolved> pools;

    private final List<Amendment> amendments = new ArrayList<>();
    private final List<Transaction.Step> steps = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private long order;

    ScriptRun(SettingsLayers layers, Mode mode, Map<Pool, Resolved> pools, List<Change> script, Author author) {
        this.layers = layers;
        this.mode = mode;
        this.pools = pools;
        this.byRule = author.role() == Author.Role.RULE;
        this.order = layers.nextOrder();
        script.forEach(this::run);
        steps.forEach(this::checkSize);
    }

    SettingsLayers.Delta delta() {
        return new SettingsLayers.Delta(amendments, List.of());
    }

    boolean changesNothing() {
        return steps.stream().noneMatch(Transaction.Step::changes);
    }

    Transaction transaction() {
        return new Transaction(layers, layers.with(delta()), mode, steps, skipped, amendments);
    }

    private void run(Change change) {
        Glob target = change.pools();
        boolean domain = change.aim() == Change.Aim.WRITTEN && layers.definitionSet.domain(target.text()) != null;
        boolean includes = change.includes() && !domain;
        Setting aim = new Setting(order++, byRule, target, domain, change.edit(), Set.of());
        boolean relative =
                change.edit() instanceof Edit.OfSize size && size.size().multiple();
        Set<String> left = new TreeSet<>();
        int stepsBefore = steps.size();
        IllegalArgumentException refusal = null;
        for (Map.Entry<Pool, Resolved> each : pools.entrySet()) {
            Pool pool = each.getKey();
            String name = pool.name().toString();
            if (aim.appliesTo(name, each.getValue().domains())) {
                Resolved from = each.getValue();
                Edit edit = concrete(change.edit(), pool, from);
                PoolSettings edited = edit.applyTo(from.settings());
                Resolved to = from.with(includes ? edited.include() : edited);
                Objection objection = objection(pool, change.edit(), from, to);
                if (objection == null && heldByOperator(edit.key(), from)) {
                    steps.add(new Transaction.Step(
                            pool, edit.key(), from, from)); // It has that value, and stays the operator's.
                    left.add(name);
                } else if (objection == null) {
                    steps.add(new Transaction.Step(pool, edit.key(), from, to));
                    each.setValue(to);
                    if (relative) {
                        amendments.add(new Setting(order++, byRule, new Glob(name), false, edit, Set.of()));
                    }
                } else {
                    refusal = objection.constraint.because(objection.why);
                    skipped.add(objection.why);
                    left.add(name);
                    if (!relative) {
                        keepFor(name, from, aim);
                    }
                }
            }
        }
        if (steps.size() == stepsBefore && (refusal != null || !domain || relative)) {
            throw refusal != null ? refusal : noMatch(target.text());
        }
        if (!relative) {
            amendments.add(new Setting(aim.order(), byRule, target, domain, change.edit(), left));
        }
        if (includes) {
            amendments.add(new Inclusion(order++, byRule, target.text()));
        }
    }

    /** A statement replaces the last one with its target and key. A pool that it skips must not lose that one. */
    private void keepFor(String pool, Resolved resolved, Setting replacement) {
        if (latest(replacement.key()) instanceof Setting old && old.appliesTo(pool, resolved.domains())) {
            Setting kept = new Setting(old.order(), byRule, new Glob(pool), false, old.edit(), Set.of());
            Amendment own = latest(kept.key());
            if (own == null || own.order() < kept.order()) {
                amendments.add(kept);
            }
        }
    }

    private @Nullable Amendment latest(String key) {
        return amendments.stream()
                .filter(each -> each.key().equals(key))
                .reduce((earlier, later) -> later)
                .orElse(layers.amendment(key));
    }

    /** The edit as it comes out for one pool. A multiple of the present size means something only now. */
    private Edit concrete(Edit edit, Pool pool, Resolved from) {
        if (edit instanceof Edit.OfDefault) {
            return Edit.in(layers.inherited().resolve(pool.name()).settings(), edit.key());
        }
        if (edit instanceof Edit.OfSize size && size.size().multiple()) {
            int own = pool.shape().size();
            int ceiling = from.settings().ceiling().threads(own);
            int present = from.settings().size().threads(own, own, ceiling);
            return new Edit.OfSize(new Size(size.size().threads(present, own, ceiling), false));
        }
        return edit;
    }

    private record Objection(Refusal constraint, String why) {}

    private @Nullable Objection objection(Pool pool, Edit edit, Resolved from, Resolved to) {
        if (heldByOperator(edit.key(), from)
                && !Edit.in(from.settings(), edit.key()).value().equals(edit.value())) {
            return new Objection(
                    Refusal.OPERATOR_FIRST, "an operator has set the " + edit.key() + " of " + pool.name());
        }
        if (to.excluded() && edit.equals(new Edit.OfMode(Mode.MANAGE))) {
            return new Objection(
                    Refusal.SUPPORTED_CHANGE, pool.name() + " cannot be managed: the exclude option names it");
        }
        Pin pin = edit instanceof Edit.OfPin pinning ? pinning.pin() : null;
        Architecture wanted = edit instanceof Edit.OfSize
                ? Architecture.ELASTIC
                : pin == null ? Architecture.HSHA : pin.architecture();
        if (wanted == Architecture.HSHA) {
            return null;
        }
        String why = pool.shape().objectionTo(wanted);
        if (why == null) {
            why = EffectiveSettings.of(to, mode, pool.shape(), false).watchedBecause();
        }
        return why == null
                ? null
                : new Objection(
                        Refusal.SUPPORTED_CHANGE,
                        pool.name() + " cannot be " + (pin == null ? "resized" : wanted) + ": " + why);
    }

    /** A rule that fires every second would otherwise undo an operator's pin, or their turning a pool off, at once. */
    private boolean heldByOperator(String key, Resolved pool) {
        PoolSettings settings = pool.settings();
        return byRule
                && pool.setByOperator().contains(key)
                && (key.equals("architecture")
                        ? settings.pin() != null
                        : key.equals("mode") && settings.mode() != Mode.MANAGE);
    }

    /** At the end, so that a script may set the size before the ceiling. */
    private void checkSize(Transaction.Step step) {
        PoolSettings last = Objects.requireNonNull(pools.get(step.pool())).settings();
        int own = step.pool().shape().size();
        int ceiling = last.ceiling().threads(own);
        Size size = last.size();
        if (step.key().equals("size") && !size.multiple() && (size.amount() < own || size.amount() > ceiling)) {
            throw Refusal.SIZE_FITS.because(step.pool().name() + ": size " + size + " is not between its own size of "
                    + own + " and its ceiling of " + ceiling);
        }
    }

    private IllegalArgumentException noMatch(String target) {
        List<String> names =
                pools.keySet().stream().map(pool -> pool.name().toString()).toList();
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES_SHOWN)));
        List<String> targets = new ArrayList<>(names);
        layers.definitionSet.of(Domain.class).forEach(domain -> targets.add(domain.name()));
        targets.remove(target);
        return Refusal.KNOWN_TARGET.because("no pool matches " + Text.quote(target) + "; there are "
                + (names.isEmpty() ? "none yet" : shown) + (names.size() > MOST_NAMES_SHOWN ? " and more" : "")
                + Spelling.hint(target, targets));
    }
}
