package io.safca.http;

import io.safca.protocol.config.HttpSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Starts the HTTP listener. It names no class of {@code jdk.httpserver}, which a runtime may lack. */
public final class HttpStarter {
    /** How long a client may take to send its request, and again to take the answer. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private HttpStarter() {}

    /**
     * Listens for the life of the JVM. Logs one line, with the URL or with the reason why there is none, and never
     * throws. Call it from a daemon thread: the JDK's dispatcher thread inherits that flag.
     *
     * @param metrics gives a scrape in Prometheus's text format
     */
    public static void start(HttpSettings settings, Supplier<Body> metrics, Logger log) {
        try {
            open(settings, null, metrics, null, log);
        } catch (IOException e) {
            log.warn("No HTTP listener: {}", e.getMessage());
        } catch (NoClassDefFoundError e) {
            log.warn(
                    "No HTTP listener: this JVM lacks {}; it needs --add-modules java.management,java.xml,jdk.httpserver",
                    e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            log.warn("No HTTP listener: {}", e.toString());
        }
    }

    /**
     * As {@link #start}, but it throws the reason, and returns Jolokia's URL.
     *
     * @param fromVariable the password in {@code SAFCA_PASSWORD}, which counts if the settings name no file
     * @param peer null unless this is a fleet's peer
     */
    public static String open(
            HttpSettings settings,
            @Nullable String fromVariable,
            Supplier<Body> metrics,
            @Nullable PeerPort peer,
            Logger log)
            throws IOException {
        InetSocketAddress address = settings.address();
        Path keystore = settings.keystore();
        Tls tls = keystore == null ? null : Tls.load(keystore, settings.keystorePasswordFile());
        Path passwordFile = settings.passwordFile();
        Password password = passwordFile != null
                ? Password.read(passwordFile)
                : fromVariable != null ? Password.ofVariable(fromVariable) : Password.generate();
        Listener listener;
        try {
            listener = Listener.open(settings.host(), address, tls, password, PATIENCE, metrics, peer, log);
        } catch (IOException | RuntimeException | LinkageError e) {
            password.discard();
            throw e;
        }
        closeAtExit(listener);
        log.info(
                "Jolokia listens on {} and the dashboard is at / (user {}, password in {})",
                listener.url(),
                Password.USER,
                password.source());
        return listener.url();
    }

    /** An exiting JVM waits 300 ms for any thread in native code, which is where the server's selector is. */
    private static void closeAtExit(Listener listener) {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(listener::close, "safca-stop"));
        } catch (IllegalStateException alreadyExiting) {
            listener.close();
        }
    }
}
