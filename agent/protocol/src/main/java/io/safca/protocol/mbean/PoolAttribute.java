package io.safca.protocol.mbean;

import io.safca.protocol.Text;

/** The attributes of {@link PoolMXBean} that are no measurements. */
public enum PoolAttribute implements MBeanAttribute {
    ARCHITECTURE,
    ARCHITECTURES,
    POLICY,
    CEILING,
    MODE,
    VERDICT,
    CAUSE,
    CAUSE_KIND,
    INCIDENTS,
    KIND,
    KIND_REASON,
    MANAGED,
    PINNED,
    PIN_SECONDS_LEFT,
    SIZE,
    STANDING_LOAN,
    LEARNED_LIMIT,
    DEADLINE,
    LATE,
    QUEUE_CAPACITY,
    DOMAINS,
    FLIPS,
    QUEUE_FULL,
    QUEUE_LOW,
    RATE_RISE,
    RESPONSE_RISE,
    TCC_ADD,
    TCC_GAIN,
    TCC_CUT,
    TCC_REMOVE;

    private final String key = Text.camelCase(this);

    @Override
    public String key() {
        return key;
    }
}
