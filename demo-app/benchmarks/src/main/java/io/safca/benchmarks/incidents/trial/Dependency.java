package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.incidents.testbed.ServiceReading;

/** What an incident presses on. */
public enum Dependency {
    DATABASE(ServiceEndpoint.QUERY),
    PARTNER(ServiceEndpoint.PARTNER),
    CPU(ServiceEndpoint.COMPUTE);

    private final ServiceEndpoint endpoint;

    Dependency(ServiceEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** The one that uses it. */
    public ServiceEndpoint endpoint() {
        return endpoint;
    }

    public int callersIn(ServiceReading reading) {
        return switch (this) {
            case DATABASE -> reading.databaseCallers();
            case PARTNER -> reading.partnerCallers();
            case CPU -> reading.cpuCallers();
        };
    }
}
