package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.incidents.testbed.ServiceReading;

/** What an incident presses on. */
public enum Dependency {
    DATABASE("the database"),
    PARTNER("the partner"),
    CPU("the CPU");

    private final String phrase;

    Dependency(String phrase) {
        this.phrase = phrase;
    }

    public String phrase() {
        return phrase;
    }

    public int callersIn(ServiceReading reading) {
        return switch (this) {
            case DATABASE -> reading.databaseCallers();
            case PARTNER -> reading.partnerCallers();
            case CPU -> reading.cpuCallers();
        };
    }
}
