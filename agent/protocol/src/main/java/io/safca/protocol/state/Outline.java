package io.safca.protocol.state;

import io.safca.protocol.state.Overview.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a bounded part of a graph of probes: the worst, and the way to the chosen one. It is used for one look. */
public final class Outline<N> {
    /** Of one level below one parent, so that many pools do not crowd out {@code cpu}. */
    static final int MOST_SIBLINGS = 25;

    static final int MOST_ROWS = 200;

    private static final Set<String> FOLDED = Set.of("POOL", "NODE", "RESOURCE");

    /** An agent's probes, or a fleet's. */
    public interface Graph<N> {
        Collection<N> all();

        List<N> children(N probe);

        List<N> parents(N probe);

        String id(N probe);

        String level(N probe);

        String state(N probe);

        String problem(N probe);

        /** Empty unless the probe is of one pool. */
        String pool(N probe);

        /** Null unless the probe is of one pool. */
        @Nullable
        Severity severity(N probe);
    }

    private final Graph<N> graph;

    /** A sort needs values that hold still. */
    private final Map<N, Optional<Severity>> severities = new HashMap<>();

    private final Comparator<N> worstFirst = Comparator.comparing(
            (N probe) -> severity(probe).orElse(new Severity(0, Verdict.IDLE)), Comparator.reverseOrder());

    public Outline(Graph<N> graph) {
        this.graph = graph;
    }

    /** The worst pool, if it is in trouble. */
    public Optional<N> worstPool() {
        return graph.all().stream()
                .filter(probe -> graph.level(probe).equals("POOL") && troubled(probe))
                .min(worstFirst);
    }

    /** The tree, or the probes whose ids contain the text if there is any. */
    public List<Row> rows(N chosen, String search) {
        List<Row> rows = new ArrayList<>();
        if (search.isBlank()) {
            List<N> roots = graph.all().stream()
                    .filter(probe -> graph.parents(probe).isEmpty())
                    .sorted(Comparator.comparing(probe -> !graph.level(probe).equals("JVM")))
                    .toList();
            new Walk(chosen, rows).list(roots, 0);
        } else {
            String text = search.strip().toLowerCase(Locale.ROOT);
            List<N> found = graph.all().stream()
                    .filter(probe -> !graph.level(probe).equals("ARCHITECTURE")
                            && graph.id(probe).toLowerCase(Locale.ROOT).contains(text))
                    .sorted(worstFirst)
                    .toList();
            int shown = Math.min(found.size(), MOST_SIBLINGS);
            for (int i = 0; i < shown; i++) {
                rows.add(row(found.get(i), 0, i == shown - 1 ? found.size() - shown : 0));
            }
        }
        return rows;
    }

    public Row row(N probe) {
        return row(probe, 0, 0);
    }

    private Row row(N probe, int depth, int leftOut) {
        return new Row(
                graph.id(probe),
                depth,
                graph.level(probe),
                graph.state(probe),
                graph.problem(probe),
                graph.pool(probe),
                severity(probe).map(severity -> severity.verdict().name()).orElse(""),
                leftOut);
    }

    private Optional<Severity> severity(N probe) {
        Optional<Severity> known = severities.get(probe);
        if (known == null) {
            known = Optional.ofNullable(graph.severity(probe))
                    .or(() -> graph.children(probe).stream()
                            .flatMap(child -> severity(child).stream())
                            .max(Comparator.naturalOrder()));
            severities.put(probe, known);
        }
        return known;
    }

    private boolean troubled(N probe) {
        return severity(probe).filter(Severity::troubled).isPresent();
    }

    private final class Walk {
        private final List<Row> rows;
        private final Set<N> wayToChosen = new HashSet<>();
        private final Set<N> expanded = new HashSet<>();

        Walk(N chosen, List<Row> rows) {
            this.rows = rows;
            climb(chosen);
        }

        private void climb(N probe) {
            if (wayToChosen.add(probe)) {
                graph.parents(probe).forEach(this::climb);
            }
        }

        /** A shared probe has its children where it first appears. */
        void list(List<N> siblings, int depth) {
            List<N> shown = choose(siblings);
            for (int i = 0; i < shown.size(); i++) {
                N probe = shown.get(i);
                rows.add(row(probe, depth, i == shown.size() - 1 ? siblings.size() - shown.size() : 0));
                boolean unfolded = rows.size() < MOST_ROWS && !FOLDED.contains(graph.level(probe));
                if ((unfolded || wayToChosen.contains(probe)) && expanded.add(probe)) {
                    list(children(probe), depth + 1);
                }
            }
        }

        private List<N> children(N parent) {
            boolean root = graph.level(parent).equals("JVM");
            return graph.children(parent).stream()
                    .filter(child -> !root
                            || graph.parents(child).stream()
                                    .noneMatch(other -> graph.level(other).equals("DOMAIN")))
                    .toList();
        }

        /** Those in trouble come first. The rest keep their order, so that no row moves as a pool falls idle. */
        private List<N> choose(List<N> siblings) {
            Map<String, Integer> taken = new HashMap<>();
            List<N> kept = siblings.stream()
                    .sorted(worstFirst)
                    .filter(probe ->
                            Objects.requireNonNull(taken.merge(graph.level(probe), 1, Integer::sum)) <= MOST_SIBLINGS
                                    || wayToChosen.contains(probe))
                    .toList();
            Set<N> calm = new HashSet<>(kept);
            calm.removeIf(Outline.this::troubled);
            return Stream.concat(
                            kept.stream().filter(Outline.this::troubled),
                            siblings.stream().filter(calm::contains))
                    .toList();
        }
    }
}
