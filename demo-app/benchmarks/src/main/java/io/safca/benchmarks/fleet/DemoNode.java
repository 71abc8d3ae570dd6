package io.safca.benchmarks.fleet;

import io.safca.demo.compare.ServerProcess;
import io.safca.demo.protocol.Http;
import io.safca.demo.protocol.ServerPorts;
import io.safca.testkit.ChildProcess;
import java.io.IOException;
import java.net.URI;

/** The demo server with the agent, which may still be starting. */
public record DemoNode(ChildProcess child) {
    /** Waits until the agent of any process listens. */
    public static String jolokiaUrl(ChildProcess child) throws IOException {
        return child.awaitOutput("Jolokia listens on (\\S+) ");
    }

    public String jolokiaUrl() throws IOException {
        return jolokiaUrl(child);
    }

    /** Waits until the server listens. */
    public ServerPorts ports() throws IOException {
        return new ServerProcess(child).ports();
    }

    /** A pool appears with its first thread, so this sends it one task. */
    public void openPool() throws IOException {
        URI.create("http://127.0.0.1:" + ports().http() + Http.LOCAL)
                .toURL()
                .openStream()
                .close();
    }
}
