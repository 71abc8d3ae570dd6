package io.safca.reconfig.settings;

import io.safca.protocol.Nanos;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.Refusal;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PoolSettings;
import io.safca.reconfig.settings.Amendment.Inclusion;
import io.safca.reconfig.settings.Amendment.LearnedLimit;
import io.safca.reconfig.settings.Amendment.Redefinition;
import io.safca.reconfig.settings.Amendment.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a pool's settings, as a value: the options, then its domains, then the file's {@code pools}, then the
 * fleet's revisions, then the amendments in their order. Settings follow from a pool's name alone, so a pool that comes later, or after a restart, gets
 * what it would have had all along, and a change is undone by going back to the amendments before it.
 */
public final class SettingsLayers {
    static final int MOST_AMENDMENTS = 5000;

    public final Configuration configured;
    public final DefinitionSet definitionSet;

    /** What the fleet's revisions set and include, in their order. The peers keep it, so it is not journalled. */
    private final List<Amendment> fleet;

    /** By key, in their order. */
    private final Map<String, Amendment> amendments;

    /**
     * A pool's settings, and what they came with.
     *
     * @param tuned whether an operator has set its ceiling or a threshold by its exact name
     */
    public record Resolved(
            PoolSettings settings,
            List<Domain> domains,
            boolean excluded,
            Set<String> setByOperator,
            boolean tuned,
            @Nullable LearnedLimit limit) {
        public Resolved with(PoolSettings other) {
            return new Resolved(other, domains, excluded, setByOperator, tuned, limit);
        }
    }

    /** Amendments to put, and keys to drop. */
    public record Delta(List<Amendment> put, List<String> dropped) {}

    public SettingsLayers(Configuration configured) {
        this(configured, List.of(), Map.of(), configured.definitionSet());
    }

    private SettingsLayers(
            Configuration configured,
            List<Amendment> fleet,
            Map<String, Amendment> amendments,
            DefinitionSet definitionSet) {
        this.configured = configured;
        this.fleet = fleet;
        this.amendments = amendments;
        this.definitionSet = definitionSet;
    }

    public SettingsLayers with(Configuration next) {
        return new SettingsLayers(next, fleet, amendments, merge(next, amendments));
    }

    public SettingsLayers withFleet(List<Amendment> next) {
        return new SettingsLayers(configured, List.copyOf(next), amendments, definitionSet);
    }

    /** Without what operators and rules have set in this JVM. */
    public SettingsLayers inherited() {
        return new SettingsLayers(configured, fleet, Map.of(), definitionSet);
    }

    public List<Amendment> fleet() {
        return fleet;
    }

    public SettingsLayers with(Delta delta) {
        Map<String, Amendment> changed = new HashMap<>(amendments);
        List<@Nullable Amendment> touched = new ArrayList<>(delta.put);
        delta.dropped.forEach(key -> touched.add(changed.remove(key)));
        delta.put.forEach(amendment -> changed.put(amendment.key(), amendment));
        long ofRules = changed.values().stream().filter(Amendment::byRule).count();
        if (Math.max(ofRules, changed.size() - ofRules) > MOST_AMENDMENTS) {
            throw Refusal.WITHIN_LIMITS.because(
                    "more than " + MOST_AMENDMENTS + " settings would differ from the file's");
        }
        Map<String, Amendment> ordered = new LinkedHashMap<>();
        changed.values().stream()
                .sorted(Comparator.comparingLong(Amendment::order))
                .forEach(each -> ordered.put(each.key(), each));
        boolean redefines = touched.stream().anyMatch(Redefinition.class::isInstance);
        return new SettingsLayers(configured, fleet, ordered, redefines ? merge(configured, ordered) : definitionSet);
    }

    /** What would lead back here from after the delta. */
    public Delta inverse(Delta delta) {
        Delta inverse = new Delta(new ArrayList<>(), new ArrayList<>());
        Stream.concat(delta.put.stream().map(Amendment::key), delta.dropped.stream())
                .distinct()
                .forEach(key -> {
                    Amendment old = amendments.get(key);
                    if (old == null) {
                        inverse.dropped.add(key);
                    } else {
                        inverse.put.add(old);
                    }
                });
        return inverse;
    }

    private static DefinitionSet merge(Configuration configured, Map<String, Amendment> amendments) {
        Map<Definition.Key, Definition> all = new LinkedHashMap<>();
        configured.definitionSet().of(Definition.class).forEach(definition -> all.put(definition.key(), definition));
        for (Amendment amendment : amendments.values()) {
            if (amendment instanceof Redefinition change) {
                all.compute(change.of(), (key, old) -> change.definition());
            }
        }
        return new DefinitionSet(all.values());
    }

    public Collection<Amendment> amendments() {
        return amendments.values();
    }

    @Nullable
    public Amendment amendment(String key) {
        return amendments.get(key);
    }

    public long nextOrder() {
        return 1
                + amendments.values().stream().mapToLong(Amendment::order).max().orElse(0);
    }

    private PoolSettings configuredFor(PoolName name, List<Domain> domains) {
        PoolSettings settings =
                covers(configured.include(), name) ? configured.pools().include() : configured.pools();
        for (Domain domain : domains) {
            settings = edited(settings, domain.settings());
        }
        for (Configuration.Entry entry : configured.entries()) {
            if (definitionSet.covers(entry.match(), name, domains)) {
                String glob = entry.match().text();
                boolean names = definitionSet.domain(glob) == null
                        && !glob.replace("*", "").replace("?", "").isEmpty();
                settings = edited(names ? settings.include() : settings, entry.edits());
            }
        }
        return settings;
    }

    /** Its thresholds may not fit together, if they come from overlapping globs. */
    public Resolved resolve(PoolName name) {
        String pool = name.toString();
        List<Domain> domains = definitionSet.domainsOf(name);
        PoolSettings settings = configuredFor(name, domains);

        Set<String> byOperator = new HashSet<>();
        boolean tuned = false;
        for (Collection<Amendment> layer : List.of(fleet, amendments.values())) {
            Map<String, Edit> latest = new HashMap<>();
            for (Amendment amendment : layer) {
                if (amendment instanceof Setting setting && setting.appliesTo(pool, domains)) {
                    Edit edit = setting.edit();
                    latest.put(edit.key(), edit);
                    if (setting.byRule() || edit instanceof Edit.OfDefault) {
                        byOperator.remove(edit.key());
                    } else {
                        byOperator.add(edit.key());
                        tuned |= !setting.domain()
                                && setting.target().isLiteral()
                                && (edit instanceof Edit.OfCeiling || edit instanceof Edit.OfThreshold);
                    }
                } else if (amendment instanceof Inclusion inclusion
                        && inclusion.pool().equals(pool)) {
                    settings = settings.include();
                }
            }
            settings = edited(settings, latest.values());
        }
        Pin pin = settings.pin();
        return new Resolved(
                pin != null && pin.until() <= Nanos.now() ? settings.withPin(null) : settings,
                List.copyOf(domains),
                covers(configured.exclude(), name),
                Set.copyOf(byOperator),
                tuned,
                (LearnedLimit) amendments.get(LearnedLimit.keyOf(pool)));
    }

    /** For a pool that cannot be refused its settings: thresholds that do not fit give way to the options'. */
    public Resolved resolveFitting(PoolName name) {
        Resolved resolved = resolve(name);
        try {
            resolved.settings.thresholds().check();
            return resolved;
        } catch (IllegalArgumentException e) {
            return resolved.with(
                    resolved.settings.withThresholds(configured.pools().thresholds()));
        }
    }

    private static PoolSettings edited(PoolSettings settings, Collection<Edit> edits) {
        PoolSettings edited = settings;
        for (Edit edit : edits) {
            edited = edit.applyTo(edited);
        }
        return edited;
    }

    private static boolean covers(List<Glob> globs, PoolName name) {
        for (Glob glob : globs) {
            if (glob.coversPoolOrThreads(name)) {
                return true;
            }
        }
        return false;
    }
}
