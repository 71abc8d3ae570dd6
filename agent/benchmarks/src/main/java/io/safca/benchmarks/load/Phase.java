package io.safca.benchmarks.load;

/** A stretch of Poisson arrivals, whose demand is a multiple of the fixed pool's capacity. */
record Phase(long nanos, double demand) {}
