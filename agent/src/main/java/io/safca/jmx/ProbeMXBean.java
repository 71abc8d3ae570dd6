package io.safca.jmx;

import java.util.List;

/** {@code safca:type=Probe,name=ID}. */
@Description("A composite probe: the merged measurements of its children.")
public interface ProbeMXBean extends Measurements {
    @Description("The ids of the probes that this one merges. A pool's id is its name.")
    List<String> getChildren();

    @Description("The ids of the probes that merge this one.")
    List<String> getParents();
}
