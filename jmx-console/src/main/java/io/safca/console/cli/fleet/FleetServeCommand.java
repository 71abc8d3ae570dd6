package io.safca.console.cli.fleet;

import com.google.gson.JsonObject;
import io.safca.console.cli.IgnoredAgentOption;
import io.safca.console.connection.Login;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.SnapshotPoller;
import io.safca.console.fleet.peer.Peer;
import io.safca.console.fleet.peer.PeerMXBean;
import io.safca.console.fleet.serve.FleetBeans;
import io.safca.console.fleet.serve.FleetEvents;
import io.safca.console.fleet.serve.ServedView;
import io.safca.console.fleet.supervise.SupervisorLog;
import io.safca.console.fleet.supervise.SupervisorService;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable;
import io.safca.console.text.Failure;
import io.safca.http.HttpStarter;
import io.safca.http.link.Dialer;
import io.safca.http.link.Frame;
import io.safca.http.metrics.FleetMetrics;
import io.safca.protocol.Text;
import io.safca.protocol.config.HttpSettings;
import io.safca.protocol.config.LogTarget;
import io.safca.protocol.log.Log;
import io.safca.protocol.mbean.DescribedBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "serve",
        description = {
            "Be a peer that agents join, and keep the fleet's settings, until it is stopped.",
            "It publishes the fleet's probes as MBeans, with /jolokia, /metrics and the dashboard. With a list of nodes, it does only that, and can itself be a node of another fleet."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet serve --state fleet --password-file safca.password",
            "  safca fleet serve --nodes nodes.txt --password-file safca.password",
            "  safca fleet serve --nodes nodes.txt --port 9000 --host 0.0.0.0 --keystore safca.p12"
        })
@SuppressWarnings("NullAway.Init") // report() sets the last two fields.
final class FleetServeCommand extends FleetSubcommand {
    private static final int LAST_PORT = 0xffff;

    @Option(names = "--port", paramLabel = "PORT", description = "0 picks a free one. Default: ${DEFAULT-VALUE}.")
    int port = 8779;

    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
    String host = "127.0.0.1";

    @Option(
            names = "--serve-password-file",
            paramLabel = "FILE",
            description =
                    "The password that operators and other peers must give. Default: that of the nodes, but for a peer beyond loopback, or else a generated one.")
    @Nullable
    Path servePasswordFile;

    @Option(names = "--keystore", paramLabel = "FILE", description = "A PKCS #12 or JKS file with the key for HTTPS.")
    @Nullable
    Path keystore;

    @Option(names = "--keystore-password-file", paramLabel = "FILE", description = "Its password, on the first line.")
    @Nullable
    Path keystorePasswordFile;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "1s",
            description = "The time between refreshes. Default: ${DEFAULT-VALUE}.")
    Duration interval = Duration.ZERO;

    @Option(
            names = "--supervise",
            paramLabel = "FILE",
            description = "Supervise the nodes while this peer is the leader, as `safca fleet supervise` does.")
    @Nullable
    Path supervise;

    @Option(names = "--act", description = "Run that file's commands. Without it, they are only advised.")
    boolean act;

    @Mixin
    PeerOptions asPeer = new PeerOptions();

    @Mixin
    IgnoredAgentOption agent;

    private final FleetEvents events = new FleetEvents();
    private ServedView view;
    private FleetBeans beans;

    @Override
    public void run() {
        print(report());
        try {
            view.keepFresh(beans);
        } catch (JMException e) {
            throw unpublished(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Starts to listen, and says where. */
    @Override
    protected Report report() {
        if (port < 0 || port > LAST_PORT) {
            throw new ParameterException(spec.commandLine(), "--port must be from 0 to " + LAST_PORT + ", not " + port);
        }
        if (keystore == null && keystorePasswordFile != null) {
            throw new ParameterException(spec.commandLine(), "--keystore-password-file needs --keystore");
        }

        boolean isPeer = !hasList() && peers.isEmpty();
        if (!isPeer && (asPeer.isGiven() || supervise != null)) {
            throw new ParameterException(spec.commandLine(), "a peer takes no list of nodes, since they join it");
        }
        if (act && supervise == null) {
            throw new ParameterException(spec.commandLine(), "--act needs --supervise FILE");
        }
        try {
            return isPeer ? serveAsPeer() : serveList();
        } catch (JMException e) {
            throw unpublished(e);
        }
    }

    private Report serveList() throws JMException {
        Cluster first = publish(openView(), null);
        String url = listen(
                servePasswordFile != null ? servePasswordFile : login.passwordFile,
                System.getenv("SAFCA_PASSWORD"),
                null);
        String problem = first.problem().isEmpty() ? "" : " (" + first.problem() + ")";
        return at(url, "Serving " + Text.count(first.size(), "node") + " at " + url + problem);
    }

    private Report serveAsPeer() throws JMException {
        Login nodes = login.read();
        String nodesPassword = nodes.password();
        if (nodesPassword == null || nodesPassword.isBlank()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "a peer needs the password that nodes join with: give --password-file FILE."
                            + " To serve a list instead, give one of --nodes FILE, --dns URL and --prometheus URL");
        }
        // Where only this machine can connect, one password may do. Beyond it, a node's must not let it command the
        // others.
        boolean local = !login.plainHttp && !nodes.transport().needsTls(host);
        String operatorsPassword =
                servePasswordFile != null ? Login.read("", servePasswordFile).password() : local ? nodesPassword : null;
        if (!local && (operatorsPassword == null ? asPeer.isShared() : operatorsPassword.equals(nodesPassword))) {
            throw new ParameterException(
                    spec.commandLine(),
                    "beyond loopback, operators and peers need a password that the nodes do not have: give --serve-password-file FILE, the same on every peer");
        }
        SupervisorSettings supervised = supervise == null ? null : SupervisorSettings.read(supervise);
        SharedTable table;
        try {
            table = asPeer.openTable(login.plainHttp, this::news);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(table::close));
        System.setProperty(
                "sun.net.httpserver.nodelay", "true"); // A link's frames are small, and one waits for the other.
        Peer peer = new Peer(table, nodesPassword, this::news);
        List<LeaderService> supervisor = supervised == null
                ? List.of()
                : List.of(new SupervisorService(
                        supervised,
                        peer.fleet(),
                        act,
                        table,
                        SupervisorLog.ofChanges((json, lines) -> lines.forEach(this::tell))));
        var unused = publish(peer.fleet(), peer);
        String url = servePasswordFile == null && local
                ? listen(login.passwordFile, nodesPassword, peer)
                : listen(servePasswordFile, null, peer);
        URI self = asPeer.self(URI.create(url));
        Dialer dialer = new Dialer(
                Frame.PEER_PATH,
                () -> String.valueOf(operatorsPassword),
                nodes.transport().trust(),
                login.plainHttp);
        ManagementFactory.getPlatformMBeanServer()
                .registerMBean(
                        new DescribedBean(peer.start(self, dialer, supervisor), PeerMXBean.class),
                        new ObjectName(PeerMXBean.NAME));
        return at(url, "This peer is at " + self + ". Agents join it with join=" + self + ",password-file=FILE");
    }

    private Cluster publish(Fleet fleet, @Nullable Peer peer) throws JMException {
        // A peer's log has what that peer knows for a fact. Every peer suspects every node that moves.
        SnapshotPoller poller = new SnapshotPoller(fleet, peer == null ? this::news : events::add);
        Cluster first = poller.refresh();
        view = new ServedView(poller, interval, /* onDemand= */ peer != null);
        beans = new FleetBeans(
                ManagementFactory.getPlatformMBeanServer(),
                events,
                first,
                view::beforeReading,
                peer == null ? null : peer::setMode);
        return first;
    }

    private void news(String line) {
        events.add(line);
        tell(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line);
    }

    private static Report at(String url, String line) {
        JsonObject answer = new JsonObject();
        answer.addProperty("url", url);
        return new Report(answer, List.of(line));
    }

    /** A fleet has the agent's own listener, with its guards, metrics and dashboard. Returns Jolokia's URL. */
    private String listen(@Nullable Path passwordFile, @Nullable String password, @Nullable Peer peer) {
        HttpSettings settings =
                new HttpSettings(host, port, passwordFile, keystore, keystorePasswordFile, login.plainHttp);
        try {
            return HttpStarter.open(
                    settings,
                    password,
                    () -> FleetMetrics.scrape(beans.snapshot(), peer == null ? List.of() : peer.budgets()),
                    peer,
                    Log.to(new LogTarget.Stderr()));
        } catch (IOException e) {
            throw new Failure("cannot serve: " + e.getMessage(), e);
        } catch (RuntimeException | LinkageError e) {
            throw new Failure("cannot serve: " + e, e);
        }
    }

    private static Failure unpublished(JMException e) {
        return new Failure("the fleet's MBeans cannot be published (" + e + "): run the console without the agent", e);
    }
}
