package io.safca.protocol.state;

/** The state of the moment; the rates are tasks a second over the last interval. */
public record Gauges(
        int queueLength, int threads, int busy, int borrowed, int stuck, double arrivalRate, double throughput) {
    public static final Gauges NONE = new Gauges(0, 0, 0, 0, 0, 0, 0);

    public Gauges plus(Gauges other) {
        return new Gauges(
                queueLength + other.queueLength,
                threads + other.threads,
                busy + other.busy,
                borrowed + other.borrowed,
                stuck + other.stuck,
                arrivalRate + other.arrivalRate,
                throughput + other.throughput);
    }
}
