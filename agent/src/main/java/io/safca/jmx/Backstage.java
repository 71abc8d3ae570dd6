package io.safca.jmx;

import io.safca.model.Change;
import io.safca.model.Mode;
import io.safca.pool.Budget;
import io.safca.probe.Catalog;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import java.util.List;
import java.util.function.Consumer;

/**
 * The parts of the agent that its MBeans show and change.
 *
 * @param modeSwitch changes the agent's mode for an operator
 */
public record Backstage(
        String version,
        Catalog catalog,
        Reconfigurer reconfigurer,
        EventLog events,
        Budget budget,
        Consumer<Mode> modeSwitch) {

    String applyForOperator(List<Change> script) {
        return reconfigurer.apply(script, Reconfigurer.OPERATOR, catalog.pools());
    }
}
