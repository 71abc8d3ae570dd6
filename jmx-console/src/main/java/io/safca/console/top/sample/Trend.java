package io.safca.console.top.sample;

/** A figure that has a sparkline. */
public enum Trend {
    ARRIVALS("in/s"),
    P99("p99 ms"),
    THREADS("threads");

    private final String label;

    Trend(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    double of(Point point) {
        return switch (this) {
            case ARRIVALS -> point.arrivalRate();
            case P99 -> point.p99();
            case THREADS -> point.threads();
        };
    }

    /** All that is kept of an old sample. */
    record Point(double arrivalRate, double p99, double threads) {}
}
