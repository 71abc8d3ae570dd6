package io.safca.demo.load;

/** When a request is due, in nanoseconds from the start of the load, and the index of its phase. */
public record Arrival(long nanos, int phase) {}
