package io.safca.jmx;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.protocol.mbean.RuleMXBean;
import io.safca.rule.ActiveRule;

/** One rule. A changed rule gets a new MBean. */
record RuleBean(ActiveRule rule, AgentComponents agent) implements RuleMXBean {
    @Override
    public String getDefinition() {
        return rule.rule().describe();
    }

    @Override
    public boolean isEnabled() {
        return rule.enabled();
    }

    @Override
    public String getFailure() {
        return rule.failure();
    }

    @Override
    public long getFirings() {
        return rule.firings();
    }

    @Override
    public long getRefusals() {
        return rule.refusals();
    }

    @Override
    public long getFailedActions() {
        return rule.failedActions();
    }

    @Override
    public long getDropped() {
        return rule.dropped();
    }

    @Override
    public void enable() {
        rule.enable();
        agent.ruleEnabled().run();
        agent.events()
                .report(
                        Event.AGENT,
                        Author.OPERATOR,
                        Event.COMMAND,
                        "enable",
                        rule.rule().key() + " may run");
    }
}
