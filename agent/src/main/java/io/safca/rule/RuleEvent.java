package io.safca.rule;

import io.safca.protocol.definition.Facts;
import io.safca.protocol.definition.Variables;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One event, as a rule sees it.
 *
 * @param pool null for an event of the whole JVM
 * @param details the {@code event} variables, without the prefix
 * @param surroundings the other variables
 * @param cascade how many rules, each set off by the one before, have led to it
 */
public record RuleEvent(@Nullable String pool, Map<String, ?> details, Facts surroundings, int cascade)
        implements Facts {
    @Override
    public @Nullable Object get(String variable) {
        return variable.startsWith(Variables.EVENT)
                ? details.get(variable.substring(Variables.EVENT.length()))
                : surroundings.get(variable);
    }

    /** For a firing that stands for that many events. */
    RuleEvent counting(long events) {
        Map<String, Object> all = new LinkedHashMap<>(details);
        all.put("count", (double) events);
        return new RuleEvent(pool, all, surroundings, cascade);
    }
}
