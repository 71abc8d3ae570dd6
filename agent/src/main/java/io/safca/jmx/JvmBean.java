package io.safca.jmx;

import io.safca.probe.Catalog;
import io.safca.probe.Probe;
import java.util.List;

/** The root probe. */
final class JvmBean extends Measured implements ProbeMXBean {
    private final Catalog catalog;

    JvmBean(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    Probe probe() {
        return catalog.jvm();
    }

    @Override
    public List<String> getChildren() {
        return catalog.names().stream().sorted().toList();
    }

    @Override
    public List<String> getParents() {
        return List.of();
    }
}
