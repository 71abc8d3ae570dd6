package io.safca.console.cli.plan;

import io.safca.console.advice.Advice;
import io.safca.console.advice.PoolAdvice;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.connection.Target;
import io.safca.console.record.AgentHistory;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "advise",
        description = "Say whether to turn the agent on, and with what, from the load that it has seen.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca advise 4242", "  safca advise 4242 --p99 500ms --json"})
public final class AdviseCommand extends AgentCommand {
    @Mixin
    SizingOption sizing = new SizingOption();

    @Mixin
    SimulationOptions simulation = new SimulationOptions();

    @Override
    protected Report ask(RemoteAgent agent) {
        Advice advice = Advice.of(
                AgentHistory.pools(agent), AgentHistory.incidents(agent), sizing.p99, simulation.predictor(spec));
        String typed = target instanceof Target.Pid process ? Long.toString(process.pid()) : target.toString();
        List<String> lines = new ArrayList<>(List.of(advice.summary()));
        boolean apart = true;
        for (PoolAdvice pool : advice.pools()) {
            if (apart) {
                lines.add("");
            }
            lines.add(pool.pool().name() + ": " + pool.headline() + ".");
            apart = pool.outlook().wasOverloaded();
            if (apart) {
                pool.reasons().forEach(reason -> lines.add("  " + reason));
            }
        }
        advice.toPaste(typed).forEach((heading, block) -> {
            lines.addAll(List.of("", heading));
            lines.addAll(block);
        });
        return new Report(advice.json(typed), lines);
    }
}
