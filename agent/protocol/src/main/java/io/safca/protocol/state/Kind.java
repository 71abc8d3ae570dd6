package io.safca.protocol.state;

/** Whether a pool may be lent threads. */
public enum Kind {
    /** Runs one task at a time. Its order is a contract, so nobody can lend to it. */
    SERIAL,
    /** Extra workers would mean nothing to it. */
    NOT_LENDABLE,
    /** Its limit looks deliberate: watched until an operator names it. */
    GUARDED,
    /** Programs rest on its size: it is watched until an operator asks, and gets a thread only for a proven deadlock. */
    ORDINARY,
    /** A server's front pool, whose size is a guess at capacity. */
    REQUEST;

    public boolean lendable() {
        return this != SERIAL && this != NOT_LENDABLE;
    }
}
