package io.safca.reconfig.settings;

import io.safca.protocol.Text;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Mode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that an operator, a rule or the agent has changed of the configuration. A later one with the same key replaces it. */
public sealed interface Amendment {
    String key();

    /** Where they overlap, the higher order wins. */
    long order();

    /** What rules do is not journalled. */
    default boolean byRule() {
        return false;
    }

    /**
     * A statement of a script.
     *
     * @param domain whether the target is a domain's name
     * @param skipped the pools that could not take it when it was made, and so never do
     */
    record Setting(long order, boolean byRule, Glob target, boolean domain, Edit edit, Set<String> skipped)
            implements Amendment {
        @Override
        public String key() {
            return (byRule ? "rule's " : "") + (domain ? "domain " : "pools ") + target.text() + ":" + edit.key();
        }

        public boolean appliesTo(String pool, List<Domain> itsDomains) {
            boolean aimed = domain
                    ? itsDomains.stream().anyMatch(each -> each.name().equals(target.text()))
                    : target.matches(pool);
            return aimed && !skipped.contains(pool);
        }

        @Override
        public String toString() {
            return target.text() + ":" + edit.key() + "=" + edit.value();
        }
    }

    /** A pool has been named, which includes an ordinary or a guarded one. That outlasts the setting which did it. */
    record Inclusion(long order, boolean byRule, String pool) implements Amendment {
        @Override
        public String key() {
            return (byRule ? "rule's " : "") + "include " + pool;
        }
    }

    /**
     * The most threads with which a pool's tasks do not fail, as the agent has found it.
     *
     * @param size the pool's own at the time. With another, the limit does not apply.
     */
    record LearnedLimit(long order, String pool, int size, int threads) implements Amendment {
        public static String keyOf(String pool) {
            return "learned limit " + pool;
        }

        @Override
        public String key() {
            return keyOf(pool);
        }

        @Override
        public String toString() {
            return pool + ": a learned limit of " + Text.count(threads, "thread");
        }
    }

    /** A definition has been added or replaced or, if it is null, one of the file's removed. */
    record Redefinition(
            long order, Definition.Key of, @Nullable Definition definition) implements Amendment {
        @Override
        public String key() {
            return "definition " + of;
        }

        @Override
        public String toString() {
            return of + (definition == null ? " removed" : " defined");
        }
    }

    /**
     * A change of the whole fleet, and how far it has come here. It sets nothing itself.
     *
     * @param nodes how many take part
     * @param canary whether this node is changed ahead of the others
     * @param made while it is committed, the amendments that it made
     * @param replaced and those that they took the place of
     */
    record FleetChange(
            long order,
            String id,
            Phase phase,
            String script,
            String who,
            long nodes,
            boolean canary,
            List<Amendment> made,
            List<Amendment> replaced)
            implements Amendment {
        /** See {@code FleetChanges}. */
        public enum Phase {
            PREPARED,
            COMMITTED,
            SETTLED,
            ABORTED
        }

        /** One that was never prepared here, and now never will be. */
        public static FleetChange unknown(long order, String id) {
            return new FleetChange(order, id, Phase.ABORTED, "", "", 0, false, List.of(), List.of());
        }

        @Override
        public String key() {
            return "fleet change " + id;
        }

        public boolean isOpen() {
            return phase == Phase.PREPARED || phase == Phase.COMMITTED;
        }

        public FleetChange committed(List<Amendment> amendments, List<Amendment> inPlaceOf) {
            return new FleetChange(order, id, Phase.COMMITTED, script, who, nodes, canary, amendments, inPlaceOf);
        }

        /** A canary's, once the other nodes are to follow. */
        public FleetChange judged() {
            return new FleetChange(order, id, phase, script, who, nodes, false, made, replaced);
        }

        public FleetChange closed(Phase last) {
            return new FleetChange(order, id, last, "", who, nodes, canary, List.of(), List.of());
        }

        @Override
        public String toString() {
            return key() + (script.isEmpty() ? "" : " (" + Text.quote(script) + ")");
        }
    }

    /**
     * The kill switch, and the mode that was configured when it was used.
     *
     * @param despiteTrouble whether it was used in this JVM while an option was bad. No other lets such an agent manage.
     * @param byFleet whether it came from the peers' table
     */
    record ModeSwitch(Mode mode, Mode configured, boolean despiteTrouble, boolean byFleet) implements Amendment {
        public static final String KEY = "mode";

        @Override
        public String key() {
            return KEY;
        }

        @Override
        public long order() {
            return 0;
        }

        /** Whoever has lowered the configured mode since has the later word. */
        public Mode over(Configuration now) {
            return now.mode() == configured && (despiteTrouble || !now.troubled()) ? mode : mode.orLess(now.mode());
        }
    }
}
