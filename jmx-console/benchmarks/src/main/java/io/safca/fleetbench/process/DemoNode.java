package io.safca.fleetbench.process;

import io.safca.demo.protocol.Http;
import io.safca.demo.protocol.Ports;
import java.io.IOException;
import java.net.URI;
import java.util.regex.MatchResult;

/** The demo server with the agent, which may still be starting. */
public record DemoNode(Child child) implements AutoCloseable {
    /** Waits until the agent listens. */
    public String jolokiaUrl() throws IOException, InterruptedException {
        return child.awaitOutput("Jolokia listens on (\\S+) ").group(1);
    }

    /** Waits until the server listens. */
    public Ports ports() throws IOException, InterruptedException {
        MatchResult line = child.awaitOutput("(Listening on .*)\\R");
        return Ports.announcedIn(line.group(1)).orElseThrow();
    }

    /** A pool appears with its first thread, so this sends it one task. */
    public void openPool() throws IOException, InterruptedException {
        URI.create("http://127.0.0.1:" + ports().http() + Http.LOCAL)
                .toURL()
                .openStream()
                .close();
    }

    @Override
    public void close() {
        child.close();
    }
}
