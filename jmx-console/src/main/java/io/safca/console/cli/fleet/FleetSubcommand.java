package io.safca.console.cli.fleet;

import io.safca.console.cli.LoginOptions;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.connection.Target;
import io.safca.console.fleet.DnsName;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Membership;
import io.safca.console.fleet.NodesFile;
import io.safca.console.fleet.PrometheusJob;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A command that asks every node of a fleet. It holds the membership, and the means to log in. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class FleetSubcommand extends ReportingCommand {
    private static final Duration STRAGGLER = Duration.ofSeconds(2);

    @Option(names = "--nodes", paramLabel = "FILE", description = "The nodes: a file with one Jolokia URL a line.")
    @Nullable
    Path nodes;

    @Option(
            names = "--dns",
            paramLabel = "URL",
            description = "Or a Jolokia URL whose host has an address for each node.")
    @Nullable
    String dns;

    @Option(names = "--prometheus", paramLabel = "URL", description = "Or a Prometheus server that scrapes them.")
    @Nullable
    String prometheus;

    @Option(names = "--job", paramLabel = "NAME", description = "Their job in Prometheus. Default: safca.")
    String job = "safca";

    @Mixin
    LoginOptions login;

    /** Throws a {@link Failure} if there is no node. */
    final Fleet openFleet() {
        Membership membership = membership();
        boolean chosen = spec.commandLine().getParseResult().hasMatchedOption("--timeout");
        Fleet fleet = new Fleet(membership, login::read, new Fleet.Timeouts(timeout, chosen ? timeout : STRAGGLER));
        if (fleet.members().isEmpty()) {
            throw new Failure(membership + " names no node");
        }
        fleet.requireAnyLogin();
        return fleet;
    }

    /** A line for the operator that is no part of the report. */
    final void tell(String line) {
        spec.commandLine().getErr().println(Printable.line("safca: " + line));
    }

    private Membership membership() {
        try {
            List<Membership> given = new ArrayList<>();
            if (nodes != null) {
                given.add(new NodesFile(nodes));
            }
            if (dns != null) {
                given.add(new DnsName(Target.Jolokia.parse(dns).url()));
            }
            if (prometheus != null) {
                given.add(new PrometheusJob(prometheus, job, timeout));
            }
            if (given.size() != 1) {
                throw new IllegalArgumentException("give one of --nodes FILE, --dns URL and --prometheus URL");
            }
            return given.get(0);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
