package io.safca.protocol.mbean;

import io.safca.protocol.Text;

/** The attributes of {@link ManagerMXBean}. */
public enum ManagerAttribute implements MBeanAttribute {
    MODE,
    VERSION,
    BUDGET,
    BORROWED_THREADS,
    LAST_SEQUENCE,
    OVERRIDES,
    DEFINITIONS,
    CONFIG_PROBLEM,
    BLIND_SPOTS,
    LOOP_STALLED_SECONDS;

    private final String key = Text.camelCase(this);

    @Override
    public String key() {
        return key;
    }
}
