package io.safca.reconfig;

import io.safca.model.Architecture;
import io.safca.model.Change;
import io.safca.model.Edit;
import io.safca.model.Mode;
import io.safca.model.Pin;
import io.safca.model.PoolSettings;
import io.safca.model.Text;
import io.safca.pool.Pool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A script worked out on a copy of the settings. Making one changes nothing, and throws if any part is refused. */
final class Transaction {
    private static final int MOST_NAMES_SHOWN = 20;

    private final Map<Pool, PoolSettings> before;
    private final Mode agentMode;
    private final Defaults defaults;

    /** The new settings of each pool that the script touches. */
    final Map<Pool, PoolSettings> after = new LinkedHashMap<>();

    final List<Step> steps = new ArrayList<>();

    /** Why each pool that a wildcard matched, and that cannot take its edit, was left out. */
    final List<String> skipped = new ArrayList<>();

    /** One edit of one pool, with the settings on either side of it. */
    record Step(Pool pool, Edit edit, PoolSettings from, PoolSettings to) {}

    /** {@code before} has the pools that the script may touch, one for each name. */
    Transaction(Map<Pool, PoolSettings> before, Mode agentMode, Defaults defaults, List<Change> script) {
        this.defaults = defaults;
        this.before = before;
        this.agentMode = agentMode;
        for (Change change : script) {
            add(change);
        }
        after.forEach((pool, settings) -> {
            try {
                settings.thresholds().check();
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(pool.name() + ": " + e.getMessage(), e);
            }
        });
    }

    private void add(Change change) {
        List<Pool> matched = sorted().stream()
                .filter(pool -> change.pools().matches(pool.name().toString()))
                .toList();
        if (matched.isEmpty()) {
            throw new IllegalArgumentException(
                    "no pool matches " + Text.quote(change.pools().text()) + "; " + names());
        }
        int stepsBefore = steps.size();
        String refusal = "";
        for (Pool pool : matched) {
            PoolSettings settings = Objects.requireNonNull(after.getOrDefault(pool, before.get(pool)));
            PoolSettings edited = change.applyTo(settings);
            String objection = objection(pool, change.edit(), edited);
            if (objection == null) {
                steps.add(new Step(pool, change.edit(), settings, edited));
                after.put(pool, edited);
            } else {
                refusal = objection;
                skipped.add(objection);
            }
        }
        if (steps.size() == stepsBefore) {
            throw new IllegalArgumentException(refusal);
        }
    }

    private @Nullable String objection(Pool pool, Edit edit, PoolSettings edited) {
        boolean excluded = defaults.excludes(pool.name());
        if (excluded && edit.equals(new Edit.OfMode(Mode.MANAGE))) {
            return pool.name() + " cannot be managed: the exclude option names it";
        }
        Pin pin = edit instanceof Edit.OfPin pinning ? pinning.pin() : null;
        if (pin == null || pin.architecture() == Architecture.HSHA) {
            return null;
        }
        String objection = pool.shape().objectionTo(pin.architecture());
        if (objection == null) {
            objection = Standing.of(edited, agentMode, pool.shape(), excluded, false)
                    .watchedBecause();
        }
        return objection == null ? null : pool.name() + " cannot be " + pin.architecture() + ": " + objection;
    }

    private List<Pool> sorted() {
        return before.keySet().stream()
                .sorted(Comparator.comparing(pool -> pool.name().toString()))
                .toList();
    }

    private String names() {
        List<Pool> pools = sorted();
        String shown = pools.stream()
                .limit(MOST_NAMES_SHOWN)
                .map(pool -> pool.name().toString())
                .collect(Collectors.joining(", "));
        return pools.isEmpty()
                ? "there are none yet"
                : "there are " + shown + (pools.size() > MOST_NAMES_SHOWN ? " and more" : "");
    }
}
