package io.safca.http;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Starts the HTTP listener. It names no class of {@code jdk.httpserver}, which a runtime may lack. */
public final class HttpEdge {
    /** How long a client may take to send its request, and again to take the answer. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private HttpEdge() {}

    /**
     * Listens for the life of the JVM. Logs one line, with the URL or with the reason why there is none, and never
     * throws. Call it from a daemon thread: the JDK's dispatcher thread inherits that flag.
     *
     * @param port 0 picks a free one
     * @param passwordFile null generates a password, in a file that only the JVM's user can read
     */
    public static void start(String host, int port, @Nullable Path passwordFile, Logger log) {
        try {
            Password password = passwordFile == null ? Password.generate() : Password.read(passwordFile);
            Listener listener;
            try {
                listener = Listener.open(host, port, password, PATIENCE, log);
            } catch (IOException | RuntimeException | LinkageError e) {
                password.discard();
                throw e;
            }
            closeAtExit(listener);
            log.info("Jolokia listens on {} (user {}, password in {})", listener.url(), Password.USER, password.file());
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

    /** An exiting JVM waits 300 ms for any thread in native code, which is where the server's selector is. */
    private static void closeAtExit(Listener listener) {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(listener::close, "safca-stop"));
        } catch (IllegalStateException alreadyExiting) {
            listener.close();
        }
    }
}
