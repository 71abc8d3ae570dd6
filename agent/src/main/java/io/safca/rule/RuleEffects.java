package io.safca.rule;

import io.safca.protocol.definition.Rule;

/** What rules need of the world. Any thread may call it, the application's too. */
public interface RuleEffects {
    long now();

    /** Runs jobs away from the caller, one at a time and in order. False if too many are waiting. */
    boolean separately(Runnable job);

    /** An exception is the rule's failure. Work that is left for later reports to {@link ActiveRule#actionFailed}. */
    void perform(ActiveRule rule, Rule.Action action, RuleEvent event);

    void disabled(ActiveRule rule, String why);

    void actionFailed(ActiveRule rule, String why);
}
