package io.safca.console.petri;

/** When an enabled transition fires. */
public sealed interface Timing {
    /** At once. The highest priority goes first, and equals are drawn by weight. */
    record Immediate(int priority, double weight) implements Timing {}

    /** After an exponential time. */
    record Exponential(double rate, Servers servers) implements Timing {}

    /** After it has been enabled for a fixed time without a break. */
    record Deterministic(double delay, Servers servers) implements Timing {}

    /** Whether a timed transition has one clock, or one for each set of tokens that enables it. */
    enum Servers {
        SINGLE,
        INFINITE
    }
}
