package io.safca.protocol.mbean;

import io.safca.protocol.Text;

/** The attributes of {@link FleetMXBean}. */
public enum FleetAttribute implements MBeanAttribute {
    CHANGES,
    LEASES,
    STANDING,
    DEADLOCKED_POOLS;

    private final String key = Text.camelCase(this);

    @Override
    public String key() {
        return key;
    }
}
