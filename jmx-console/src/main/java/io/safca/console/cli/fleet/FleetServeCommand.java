package io.safca.console.cli.fleet;

import com.google.gson.JsonObject;
import io.safca.console.cli.IgnoredAgentOption;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.SnapshotPoller;
import io.safca.console.fleet.serve.FleetBeans;
import io.safca.console.fleet.serve.FleetEvents;
import io.safca.console.text.Failure;
import io.safca.http.HttpStarter;
import io.safca.http.metrics.FleetMetrics;
import io.safca.protocol.config.HttpSettings;
import io.safca.protocol.config.LogTarget;
import io.safca.protocol.log.Log;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "serve",
        description = {
            "Publish the fleet's probes as MBeans, with /jolokia, /metrics and the dashboard, until it is stopped.",
            "It changes no node, and can itself be a node of another fleet."
        },
        footerHeading = "%nExamples:%n",
        footer = {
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
            description = "The password that clients must give. Default: that of the nodes, or else a generated one.")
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

    @Mixin
    IgnoredAgentOption agent;

    private SnapshotPoller poller;
    private FleetBeans beans;

    @Override
    public void run() {
        print(report());
        try {
            for (long spent = 0; ; ) {
                TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(interval) - spent);
                long began = System.nanoTime();
                beans.publish(poller.refreshEvery(interval));
                spent = System.nanoTime() - began;
            }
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
        FleetEvents events = new FleetEvents();
        poller = new SnapshotPoller(openFleet(), news -> {
            events.add(news);
            tell(news);
        });

        Cluster first = poller.refresh();
        try {
            beans = new FleetBeans(ManagementFactory.getPlatformMBeanServer(), events, first);
        } catch (JMException e) {
            throw unpublished(e);
        }
        String url = listen();
        JsonObject answer = new JsonObject();
        answer.addProperty("url", url);
        String problem = first.problem().isEmpty() ? "" : " (" + first.problem() + ")";
        return new Report(
                answer,
                List.of("Serving " + first.size() + (first.size() == 1 ? " node" : " nodes") + " at " + url + problem));
    }

    /** A fleet has the agent's own listener, with its guards, metrics and dashboard. Returns Jolokia's URL. */
    private String listen() {
        HttpSettings settings = new HttpSettings(
                host,
                port,
                servePasswordFile != null ? servePasswordFile : login.passwordFile,
                keystore,
                keystorePasswordFile,
                login.plainHttp);
        try {
            return HttpStarter.open(
                    settings,
                    System.getenv("SAFCA_PASSWORD"),
                    () -> FleetMetrics.scrape(beans.snapshot()),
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
