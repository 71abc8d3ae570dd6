package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.Candidates;
import io.safca.console.cli.PinOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "switch",
        description = "Switch a pool to an architecture, and pin it there.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca switch 4242 orders elastic --for 10m", "  safca switch 4242 orders hsha"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SwitchCommand extends AgentCommand {
    @Parameters(index = "1", paramLabel = "POOL", description = "A name that `safca pools` lists.")
    String pool;

    @Parameters(
            index = "2",
            paramLabel = "ARCHITECTURE",
            completionCandidates = Candidates.Architectures.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String architecture;

    @Mixin
    PinOption pin = new PinOption();

    @Override
    protected Report ask(RemoteAgent agent) {
        return Report.outcome(pool, agent.invoke(pool, mbean -> mbean.switchTo(architecture, pin.seconds())));
    }
}
