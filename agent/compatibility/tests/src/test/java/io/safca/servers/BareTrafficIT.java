package io.safca.servers;

import java.io.IOException;

/** Shows that the contract asks nothing of the agent that the servers do not give by themselves. */
class BareTrafficIT extends TrafficContract {
    @Override
    SampleProcess start(SampleServer sample, String... flags) throws IOException {
        return TestServers.bare(sample, flags);
    }

    @Override
    void set(SampleProcess server, String... settings) {}

    @Override
    void awaitSlow(SampleProcess server, String path) {}

    @Override
    void awaitReplacements(SampleProcess server) {}
}
