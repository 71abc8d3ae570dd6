package io.safca.model;

/** Whether a pool may be lent threads. */
public enum Kind {
    /** Runs one task at a time. Its order is a contract, so nobody can lend to it. */
    SERIAL,
    /** Extra workers would mean nothing to it. */
    NOT_LENDABLE,
    /** Its limit looks deliberate: watched until an operator names it. */
    GUARDED,
    ORDINARY;

    public boolean lendable() {
        return this == GUARDED || this == ORDINARY;
    }
}
