package io.safca.reconfig;

import io.safca.definition.Configuration;
import io.safca.definition.Definition;
import io.safca.definition.Domain;
import io.safca.model.Edit;
import io.safca.model.Glob;
import io.safca.model.Mode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that an operator or a rule has changed of the configuration. A later one with the same key replaces it. */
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

        boolean appliesTo(String pool, List<Domain> itsDomains) {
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

    /** A pool has been named, which includes a guarded one. That outlasts the setting which did it. */
    record Inclusion(long order, boolean byRule, String pool) implements Amendment {
        @Override
        public String key() {
            return (byRule ? "rule's " : "") + "include " + pool;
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
     * The kill switch, and the mode that was configured when it was used.
     *
     * @param despiteTrouble whether it was used in this JVM while an option was bad. No other lets such an agent manage.
     */
    record ModeSwitch(Mode mode, Mode configured, boolean despiteTrouble) implements Amendment {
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
        Mode over(Configuration now) {
            return now.mode() == configured && (despiteTrouble || !now.troubled()) ? mode : mode.orLess(now.mode());
        }
    }
}
