package io.safca.benchmarks.thesis;

import java.util.Locale;

/** One run of the thesis's experiment. The queue has 50 slots under a fixed architecture, and 25 under a policy. */
public enum Variant {
    HSHA("HS/HA", "architecture=hsha", 50, Trouble.BURST),
    DTC("DTC", "architecture=dtc", 50, Trouble.BURST),
    SAFCA_Q("SAFCA-Q", "policy=safca-q", 25, Trouble.BURST),
    SAFCA_A("SAFCA-A", "policy=safca-a", 25, Trouble.BURST),
    SAFCA_B("SAFCA-B", "policy=safca-b", 25, Trouble.BURST),
    HSHA_DEADLOCK("HS/HA", "architecture=hsha", 50, Trouble.DEADLOCK),
    SAFCA_R("SAFCA-R", "policy=safca-r", 25, Trouble.DEADLOCK);

    /** What the server is put through. */
    enum Trouble {
        BURST,
        DEADLOCK
    }

    final String label;
    final String agentOptions;
    final int queue;
    final Trouble trouble;

    Variant(String label, String agentOptions, int queue, Trouble trouble) {
        this.label = label;
        this.agentOptions = agentOptions;
        this.queue = queue;
        this.trouble = trouble;
    }

    /** The name on the command line and in result files. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
