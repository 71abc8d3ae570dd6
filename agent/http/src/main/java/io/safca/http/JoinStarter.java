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
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/** Has this JVM join its peers, and tells its log how that goes. It names no class of {@code jdk.httpserver}. */
public final class JoinStarter implements Joiner.Node {
    private final Jolokia jolokia;
    private final Semaphore turns = new Semaphore(1, /* fair= */ true);
    private final String name;
    private final Host host;
    private final Logger log;

    /** What was last logged of being cut off; only the joiner's thread uses it. */
    private Map<URI, String> logged = Map.of();

    /** The agent that joins. */
    public interface Host {
        /** On a daemon thread of its own. */
        void run(Runnable task);

        /** In order, on another thread. The application can block stderr, and the link must still be read. */
        void log(Runnable line);

        /** An empty URL is no peer. */
        void linkedTo(String url);

        boolean hasShare();
    }

    private JoinStarter(String name, Host host, Logger log) {
        this.jolokia = new Jolokia(log);
        this.name = name;
        this.host = host;
        this.log = log;
    }

    /** Joins in the background, for the life of the JVM. */
    public static void start(JoinSettings settings, Host host, Logger log) {
        if (ModuleLayer.boot().findModule("java.xml").isEmpty()) {
            log.warn("It joins no peer: this JVM needs --add-modules java.management,java.xml");
            return;
        }
        try {
            Path cacert = settings.cacert();
            Dialer dialer = new Dialer(
                    Frame.NODE_PATH,
                    () -> Password.firstLine("password-file", settings.passwordFile()),
                    cacert == null ? null : TrustedCertificates.read(cacert),
                    settings.plainHttp());
            Map<String, String> labels = new TreeMap<>(settings.labels());
            String name = labels.computeIfAbsent(Labels.NAME, unused -> defaultName());
            Joiner joiner = new Joiner(settings.peers(), dialer, labels, new JoinStarter(name, host, log), host::run);
            leaveAtExit(joiner, host);
            host.run(joiner);
        } catch (IOException e) {
            log.warn("It joins no peer: {}", e.getMessage());
        }
    }

    /**
     * An exiting JVM waits 300 ms for a thread in a socket's read, so the link is closed as shutdown begins. A node with a share keeps
     * it open instead, since the peers would give the share away while the application still drains on it.
     */
    private static void leaveAtExit(Joiner joiner, Host host) {
        Runnable leave = () -> {
            if (!host.hasShare()) {
                joiner.close();
            }
        };
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(leave, "safca-leave"));
        } catch (IllegalStateException alreadyExiting) {
            joiner.close();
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
        host.linkedTo(peer.toString());
        host.log(() -> log.info("Joined the peer {} as {}", peer, name));
    }

    @Override
    public void left(URI peer, String why) {
        host.linkedTo("");
        host.log(() -> log.info("Left the peer {}: {}", peer, why));
    }

    @Override
    public void cutOff(Map<URI, String> problems) {
        if (!problems.equals(logged)) {
            logged = problems;
            host.log(() -> log.warn(
                    "No peer has this node, which keeps its settings and goes on trying ({})",
                    problems.entrySet().stream()
                            .map(each -> each.getKey() + ": " + each.getValue())
                            .collect(Collectors.joining("; "))));
        }
    }
}
