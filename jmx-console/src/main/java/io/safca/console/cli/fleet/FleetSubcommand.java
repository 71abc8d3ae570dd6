package io.safca.console.cli.fleet;

import io.safca.console.cli.LoginOptions;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.connection.Login;
import io.safca.console.connection.Target;
import io.safca.console.connection.Transport;
import io.safca.console.fleet.DnsName;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Membership;
import io.safca.console.fleet.NodesFile;
import io.safca.console.fleet.PrometheusJob;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import io.safca.protocol.fleet.PeerUrls;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A command that asks every node of a fleet. It holds the membership, and the means to log in. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class FleetSubcommand extends ReportingCommand {
    private static final Duration STRAGGLER = Duration.ofSeconds(2);

    @Option(
            names = "--peer",
            paramLabel = "URL",
            description = "The nodes: those that have joined this peer's fleet. Repeat it for peers to fall back on.")
    List<String> peers = List.of();

    @Option(names = "--nodes", paramLabel = "FILE", description = "Or a file with one Jolokia URL a line.")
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

    @Option(names = "--prometheus-user", paramLabel = "NAME", description = "The user, if Prometheus asks for a login.")
    @Nullable
    String prometheusUser;

    @Option(
            names = "--prometheus-password-file",
            paramLabel = "FILE",
            description = "That user's password or, with no user, a bearer token.")
    @Nullable
    Path prometheusPasswordFile;

    @Option(
            names = "--prometheus-cacert",
            paramLabel = "FILE",
            description = "A PEM file with its certificate or its issuer's. Default: the JVM's trust store.")
    @Nullable
    Path prometheusCacert;

    @Mixin
    LoginOptions login;

    /** Whether the nodes are given as a list, of which each is called directly. */
    final boolean hasList() {
        return nodes != null || dns != null || prometheus != null;
    }

    /** Null unless the nodes are those of peers. */
    final @Nullable RemotePeer peer() {
        return membership() instanceof RemotePeer peer ? peer : null;
    }

    final RemotePeer requirePeer() {
        RemotePeer peer = peers.isEmpty() ? null : peer();
        if (peer == null) {
            throw new ParameterException(
                    spec.commandLine(), "this needs --peer URL, since only peers keep the fleet's state");
        }
        return peer;
    }

    /** For a command that only reads the merged probes, which a peer gives in one answer. */
    final Fleet openView() {
        RemotePeer peer = peer();
        return peer == null ? openFleet() : open(peer.asOneMember());
    }

    /** Throws a {@link Failure} if there is no node. */
    final Fleet openFleet() {
        return open(membership());
    }

    private Fleet open(Membership membership) {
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

    /** Throws an {@link IllegalArgumentException}. Each text may have several, as etcd's own tools and the option {@code join} take them. */
    static List<URI> urls(String option, List<String> texts) {
        return texts.stream()
                .flatMap(text -> Stream.of(text.split("[;,]")))
                .map(url -> PeerUrls.parse(option, url.strip()))
                .distinct()
                .toList();
    }

    private Login prometheusLogin() {
        String user = Objects.requireNonNullElse(prometheusUser, "");
        if (prometheusPasswordFile == null && !user.isEmpty()) {
            throw new IllegalArgumentException("--prometheus-user needs --prometheus-password-file");
        }
        return (prometheusPasswordFile == null ? Login.NONE : Login.read(user, prometheusPasswordFile))
                .over(Transport.of(login.plainHttp, prometheusCacert));
    }

    private Membership membership() {
        try {
            List<Membership> given = new ArrayList<>();
            if (!peers.isEmpty()) {
                given.add(new RemotePeer(urls("--peer", peers), login::read, timeout));
            }
            if (nodes != null) {
                given.add(new NodesFile(nodes));
            }
            if (dns != null) {
                given.add(new DnsName(Target.Jolokia.parse(dns).url()));
            }
            if (prometheus != null) {
                given.add(new PrometheusJob(prometheus, job, this::prometheusLogin, timeout));
            }
            if (given.size() != 1) {
                throw new IllegalArgumentException(
                        "give one of --peer URL, --nodes FILE, --dns URL and --prometheus URL");
            }
            return given.get(0);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
