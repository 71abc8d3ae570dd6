package io.safca.servers;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;

class AgentTrafficIT extends TrafficContract {
    @Override
    SampleProcess start(SampleServer sample, String... flags) throws IOException {
        return TestServers.withAgent(sample, flags);
    }

    @Override
    void set(SampleProcess server, String... settings) throws IOException {
        try (SampleMBeans jmx = server.jmx()) {
            jmx.set(server.requestPool(), settings);
        }
    }

    @Override
    void awaitSlow(SampleProcess server, String path) throws IOException {
        try (SampleMBeans jmx = server.jmx()) {
            RemoteMBean endpoint = jmx.endpoint(server.requestPool(), "POST " + path);
            Waits.until(path + " to be slow", () -> !endpoint.get("State").equals("NORMAL"));
        }
    }

    /** The queue is served in order, so this request is the last to get a thread. */
    @Override
    void awaitReplacements(SampleProcess server) {
        server.client().send("/health").join();
    }
}
