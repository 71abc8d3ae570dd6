package io.safca.protocol.mbean;

import io.safca.protocol.Text;

/** The attributes of {@link EndpointMXBean}. */
public enum EndpointAttribute implements MBeanAttribute {
    POOL,
    ROUTE,
    STATE,
    RATE,
    REQUESTS,
    FAILURES,
    LATE,
    REFUSED,
    RUNNING,
    HELD,
    LIMIT,
    LIMIT_FIXED,
    CALM_RUN_MILLIS,
    RESPONSE_P50_MILLIS,
    RESPONSE_P99_MILLIS;

    private final String key = Text.camelCase(this);

    @Override
    public String key() {
        return key;
    }
}
