package io.safca.protocol.definition;

import io.safca.protocol.Spelling;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.PoolName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of definitions that fit together, in the order in which they were declared. Making one that does not is refused. */
public final class DefinitionSet {
    public static final int DEEPEST = 16;
    public static final DefinitionSet EMPTY = new DefinitionSet(List.of());

    private final Map<Definition.Key, Definition> all = new LinkedHashMap<>();
    private final List<Constraint> constraints;

    /** Outer domains before inner ones, and otherwise as declared, so that the last to speak of a pool wins. */
    private final List<Domain> domains;

    public DefinitionSet(Collection<? extends Definition> definitions) {
        for (Definition definition : definitions) {
            all.put(definition.key(), definition);
        }
        constraints = of(Constraint.class);
        domains = of(Domain.class);
        if (!all.isEmpty()) {
            checkCountsAndIds();
            Map<Definition.Key, Integer> heights = new HashMap<>();
            all.values().forEach(definition -> height(definition, new ArrayList<>(), heights));
            Map<String, Integer> depths = new HashMap<>();
            domains.forEach(domain -> deepen(domain, 0, depths));
            domains.sort(Comparator.comparing(domain -> depths.getOrDefault(domain.name(), 0)));
        }
    }

    private void checkCountsAndIds() {
        for (Definition.Type type : Definition.Type.values()) {
            long count = all.keySet().stream().filter(key -> key.type() == type).count();
            if (count > type.most()) {
                throw Refusal.WITHIN_LIMITS.because(
                        "there are " + count + " " + type + "s; the limit is " + type.most());
            }
        }
        for (Domain domain : domains) {
            if (all.containsKey(new Definition.Key(Definition.Type.PROBE, domain.name()))) {
                throw Refusal.UNIQUE_IDS.because(domain.key() + " has the id of a probe");
            }
        }
    }

    /** How many levels of domains and probes a definition has, its own included. */
    private int height(Definition definition, List<String> path, Map<Definition.Key, Integer> heights) {
        Integer known = heights.get(definition.key());
        if (known != null) {
            return known;
        }
        int seen = path.indexOf(definition.name());
        path.add(definition.name());
        if (seen >= 0) {
            throw Refusal.NO_CYCLES.because(definition.key() + " contains itself, in the cycle "
                    + String.join(" > ", path.subList(seen, path.size())));
        }
        int height = 1;
        for (Definition child : below(definition)) {
            height = Math.max(height, 1 + height(child, path, heights));
        }
        if (height > DEEPEST) {
            throw Refusal.WITHIN_LIMITS.because(definition.key() + " nests more than " + DEEPEST + " levels deep");
        }
        path.remove(path.size() - 1);
        heights.put(definition.key(), height);
        return height;
    }

    private void deepen(Domain domain, int depth, Map<String, Integer> depths) {
        if (depth > depths.getOrDefault(domain.name(), -1)) {
            depths.put(domain.name(), depth);
            subdomains(domain).forEach(inner -> deepen(inner, depth + 1, depths));
        }
    }

    private List<? extends Definition> below(Definition definition) {
        if (definition instanceof ProbeDefinition probe) {
            return probe.children().stream()
                    .map(child -> withProbe(child.text()))
                    .filter(Objects::nonNull)
                    .toList();
        }
        return definition instanceof Domain domain ? subdomains(domain) : List.of();
    }

    public <D extends Definition> List<D> of(Class<D> type) {
        List<D> found = new ArrayList<>();
        for (Definition definition : all.values()) {
            if (type.isInstance(definition)) {
                found.add(type.cast(definition));
            }
        }
        return found;
    }

    /** Refuses a rule whose condition reads a probe that is not here. */
    public void requireProbesOf(Definition definition) {
        if (definition instanceof Rule rule) {
            List<String> known = new ArrayList<>(ProbeDefinition.RESOURCES);
            of(ProbeDefinition.class).forEach(probe -> known.add(probe.name()));
            for (String id : rule.condition().probes()) {
                if (!known.contains(id)) {
                    throw Refusal.KNOWN_TARGET.because(rule.key() + " reads probes." + id
                            + ", which is no resource or declared probe" + Spelling.hint(id, known));
                }
            }
        }
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public List<Constraint> constraints() {
        return constraints;
    }

    public @Nullable Definition get(Definition.Key key) {
        return all.get(key);
    }

    public @Nullable Domain domain(String name) {
        return (Domain) all.get(new Definition.Key(Definition.Type.DOMAIN, name));
    }

    /** The domain or the declared probe with that id. */
    public @Nullable Definition withProbe(String id) {
        Domain domain = domain(id);
        return domain != null ? domain : all.get(new Definition.Key(Definition.Type.PROBE, id));
    }

    /** The domain that a member names. In its own list, a domain's name means the pool of that name. */
    private @Nullable Domain inner(Domain outer, Glob member) {
        return member.text().equals(outer.name()) ? null : domain(member.text());
    }

    public List<Domain> subdomains(Domain domain) {
        return domain.members().stream()
                .map(member -> inner(domain, member))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Whether one of the domain's own globs covers the pool. */
    public boolean holdsDirectly(Domain domain, PoolName pool) {
        return domain.members().stream().anyMatch(member -> member.covers(pool) && inner(domain, member) == null);
    }

    /** The domains that a pool is in, the one whose settings win last. */
    public List<Domain> domainsOf(PoolName pool) {
        List<Domain> found = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = domains.size() - 1; i >= 0; i--) {
            Domain domain = domains.get(i);
            if (holdsDirectly(domain, pool)
                    || domain.members().stream().map(Glob::text).anyMatch(names::contains)) {
                found.add(0, domain);
                names.add(domain.name());
            }
        }
        return found;
    }

    /** Whether a {@code match}, which is a domain's name or a glob, covers a pool that is in those domains. */
    public boolean covers(Glob match, PoolName pool, List<Domain> itsDomains) {
        Domain domain = domain(match.text());
        return domain == null ? match.covers(pool) : itsDomains.contains(domain);
    }
}
