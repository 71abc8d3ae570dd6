package io.safca.console.cli.fleet;

import picocli.CommandLine.Command;

/** The commands for many JVMs at once. */
@Command(
        name = "fleet",
        description =
                "Watch, change and supervise many JVMs at once: those that have joined a peer, or those on a list.",
        subcommands = {
            FleetStatusCommand.class,
            FleetPoolsCommand.class,
            FleetTopCommand.class,
            FleetProbesCommand.class,
            FleetServeCommand.class,
            FleetSetCommand.class,
            FleetSwitchCommand.class,
            FleetResumeCommand.class,
            FleetUndoCommand.class,
            FleetHistoryCommand.class,
            FleetRecoverCommand.class,
            FleetModeCommand.class,
            FleetBudgetCommand.class,
            FleetSuperviseCommand.class,
            FleetForgetCommand.class,
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet serve --state fleet --password-file safca.password",
            "  safca fleet status --peer http://localhost:8779",
            "  safca fleet pools --nodes nodes.txt",
            "  safca fleet switch --nodes nodes.txt orders elastic --canary",
            "  safca fleet top --dns http://orders.internal:8778"
        })
public final class FleetCommand {}
