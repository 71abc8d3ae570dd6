package io.safca.console.cli.fleet;

import picocli.CommandLine.Command;

/** The commands for many JVMs at once. */
@Command(
        name = "fleet",
        description = "Watch, change and supervise many JVMs at once, over Jolokia.",
        subcommands = {
            FleetPoolsCommand.class,
            FleetTopCommand.class,
            FleetProbesCommand.class,
            FleetServeCommand.class,
            FleetSetCommand.class,
            FleetSwitchCommand.class,
            FleetResumeCommand.class,
            FleetRecoverCommand.class,
            FleetModeCommand.class,
            FleetBudgetCommand.class,
            FleetSuperviseCommand.class,
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet pools --nodes nodes.txt",
            "  safca fleet switch --nodes nodes.txt orders elastic --canary",
            "  safca fleet top --dns http://orders.internal:8778"
        })
public final class FleetCommand {}
