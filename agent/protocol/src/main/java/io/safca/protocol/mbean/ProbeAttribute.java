package io.safca.protocol.mbean;

import io.safca.protocol.Text;

/** The attributes of {@link ProbeMXBean} that are no measurements. */
public enum ProbeAttribute implements MBeanAttribute {
    LEVEL,
    STATE,
    PROBLEM,
    CHILDREN,
    PARENTS,
    VALUES,
    VALUE,
    AGGREGATOR,
    FILTER,
    SCHEDULE,
    RENEWALS;

    private final String key = Text.camelCase(this);

    @Override
    public String key() {
        return key;
    }
}
