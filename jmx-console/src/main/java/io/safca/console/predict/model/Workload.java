package io.safca.console.predict.model;

/**
 * The work that a pool is offered.
 *
 * @param arrivalRate tasks a second
 * @param burstiness the deviation of the time between arrivals over its mean; 1 is a Poisson stream
 */
public record Workload(double arrivalRate, double burstiness, Delay runTime) {
    public Workload times(double traffic) {
        return new Workload(arrivalRate * traffic, burstiness, runTime);
    }

    /** How many threads it keeps busy if none is rejected. */
    public double demand() {
        return arrivalRate * runTime.mean() / 1000;
    }

    Delay gap() {
        return new Delay(1000 / arrivalRate, burstiness * 1000 / arrivalRate);
    }
}
