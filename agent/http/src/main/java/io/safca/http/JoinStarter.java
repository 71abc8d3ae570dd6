package io.safca.http;

import io.safca.http.link.Dialer;
import io.safca.http.link.Frame;
import io.safca.http.link.Joiner;
import io.safca.protocol.config.JoinSettings;
import io.safca.protocol.fleet.Labels;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/** Has this JVM join its peers, and tells its log how that goes. It names no class of {@code jdk.httpserver}. */
public final class JoinStarter implements Joiner.Node {
    private final Jolokia jolokia;
    private final Semaphore turns = new Semaphore(1, /* fair= */ true);
    private final String name;
    private final Consumer<String> linkedTo;
    private final Logger log;

    /** What was last logged of being cut off; only the joiner's thread uses it. */
    private Map<URI, String> logged = Map.of();

    private JoinStarter(String name, Consumer<String> linkedTo, Logger log) {
        this.jolokia = new Jolokia(log);
        this.name = name;
        this.linkedTo = linkedTo;
        this.log = log;
    }

    /**
     * Joins in the background, for the life of the JVM. It never throws.
     *
     * @param executor has a daemon thread for each task
     * @param linkedTo hears the URL of each peer that it joins, and an empty one as it leaves
     */
    public static void start(JoinSettings settings, Executor executor, Consumer<String> linkedTo, Logger log) {
        try {
            Path cacert = settings.cacert();
            Dialer dialer = new Dialer(
                    Frame.NODE_PATH,
                    () -> Password.firstLine("password-file", settings.passwordFile()),
                    cacert == null ? null : TrustedCertificates.read(cacert),
                    settings.plainHttp());
            Map<String, String> labels = new TreeMap<>(settings.labels());
            String name = labels.computeIfAbsent(Labels.NAME, unused -> defaultName());
            Joiner joiner =
                    new Joiner(settings.peers(), dialer, labels, new JoinStarter(name, linkedTo, log), executor);
            // An exiting JVM waits 300 ms for a thread in a socket's read. The peer also learns at once that the node
            // has gone.
            Runtime.getRuntime().addShutdownHook(new Thread(joiner::close, "safca-leave"));
            executor.execute(joiner);
        } catch (IOException e) {
            log.warn("It joins no peer: {}", e.getMessage());
        } catch (NoClassDefFoundError e) {
            log.warn(
                    "It joins no peer: this JVM lacks {}; it needs --add-modules java.management,java.xml",
                    e.getMessage());
        } catch (IllegalStateException alreadyExiting) {
            // There is nothing left to join for.
        }
    }

    /** No two JVMs that run at once have it, and a container keeps it over a restart. */
    private static String defaultName() {
        String host;
        try {
            host = InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            host = Objects.requireNonNullElse(
                    System.getenv("HOSTNAME"),
                    "node-" + UUID.randomUUID().toString().substring(0, 8));
        }
        String name = host.replaceAll("[^\\w.-]", "_");
        return name.substring(0, Math.min(name.length(), 80)) + "-"
                + ProcessHandle.current().pid();
    }

    @Override
    public CompletableFuture<String> answer(String to, String request) {
        try (AnswerBudget budget = new AnswerBudget(turns, Frame.SILENCE)) {
            return CompletableFuture.completedFuture(jolokia.answer(request, budget));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public void joined(URI peer) {
        logged = Map.of();
        linkedTo.accept(peer.toString());
        log.info("Joined the peer {} as {}", peer, name);
    }

    @Override
    public void left(URI peer, String why) {
        linkedTo.accept("");
        log.info("Left the peer {}: {}", peer, why);
    }

    @Override
    public void cutOff(Map<URI, String> problems) {
        if (!problems.equals(logged)) {
            logged = problems;
            log.warn(
                    "No peer has this node, which keeps its settings and goes on trying ({})",
                    problems.entrySet().stream()
                            .map(each -> each.getKey() + ": " + each.getValue())
                            .collect(Collectors.joining("; ")));
        }
    }
}
