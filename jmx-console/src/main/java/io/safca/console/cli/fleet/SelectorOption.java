package io.safca.console.cli.fleet;

import io.safca.protocol.fleet.Labels;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Chooses some of the nodes that have joined. */
final class SelectorOption {
    @Option(
            names = "--label",
            paramLabel = "KEY=VALUE",
            description =
                    "With --peer, only the nodes with this label, now and later. Repeat it to ask for several at once.")
    List<String> labels = List.of();

    Map<String, String> read(FleetSubcommand command, CommandLine line) {
        try {
            if (!labels.isEmpty() && command.peers.isEmpty()) {
                throw new IllegalArgumentException("--label needs --peer; with a list, list only those nodes");
            }
            return Labels.parse(labels);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(line, e.getMessage(), e);
        }
    }
}
