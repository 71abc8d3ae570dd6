package io.safca.reconfig;

import io.safca.model.Change;
import io.safca.model.Edit;
import io.safca.model.Glob;
import io.safca.model.Nanos;
import io.safca.model.Pin;
import io.safca.model.PoolSettings;
import io.safca.pool.PoolName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The settings with which a pool begins: the options, then every change that operators have made to its name. Without the
 * latter, a choice would not hold for a site that makes a new pool each time. The reconfigurer's monitor guards it.
 */
public final class Defaults {
    private static final int MOST_CHANGES = 1000;

    private final PoolSettings options;
    private final List<Glob> include;
    private final List<Glob> exclude;
    private final Map<String, Change> changes = new LinkedHashMap<>();

    /** Names that operators have included. That outlasts the change which did it, as it does for the live pool. */
    private final Set<String> named = new HashSet<>();

    public Defaults(PoolSettings options, List<Glob> include, List<Glob> exclude) {
        this.options = options;
        this.include = include;
        this.exclude = exclude;
    }

    PoolSettings of(PoolName name) {
        PoolSettings settings = matches(include, name) || named.contains(name.toString()) ? options.include() : options;
        for (Change change : changes.values()) {
            if (change.pools().matches(name.toString())) {
                settings = change.applyTo(settings);
            }
        }
        try {
            settings.thresholds().check();
        } catch (IllegalArgumentException e) {
            settings =
                    settings.withThresholds(options.thresholds()); // Changes to overlapping globs that first meet here.
        }
        Pin pin = settings.pin();
        return pin != null && pin.until() <= Nanos.now() ? settings.withPin(null) : settings;
    }

    /** Nothing overrules {@code exclude}: it may protect a limit that today's operator has never heard of. */
    boolean excludes(PoolName name) {
        return matches(exclude, name);
    }

    /** A glob that covers {@code orders} covers {@code orders-2}, whose number the user could not foresee. */
    private static boolean matches(List<Glob> globs, PoolName name) {
        for (Glob glob : globs) {
            if (glob.matches(name.stem()) || glob.matches(name.toString())) {
                return true;
            }
        }
        return false;
    }

    void remember(Change change) {
        if (change.includes()) {
            named.add(change.pools().text());
        }
        Edit edit = change.edit();
        String key = edit.key() + ":" + change.pools().text();
        changes.remove(key);
        changes.put(key, change);
        if (changes.size() > MOST_CHANGES) {
            changes.remove(changes.keySet().iterator().next());
        }
    }
}
