package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** Servers for tests: quick to start, and checked for the agent's complaints. */
final class Servers {
    static final int SIGTERM_STATUS = 143;

    private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";
    private static final String SMALL_COLLECTOR = "-XX:+UseSerialGC";

    private Servers() {}

    static Server bare(Sample sample) throws IOException, InterruptedException {
        return Server.start(sample, QUICK_COMPILER, SMALL_COLLECTOR, Sample.NO_RESERVE);
    }

    static Server withAgent(Sample sample) throws IOException, InterruptedException {
        return Server.start(sample, QUICK_COMPILER, SMALL_COLLECTOR, Project.AGENT);
    }

    static void assertCleanLog(Server server) throws IOException {
        assertThat(server.log()).doesNotContain("ERROR", "SEVERE", "Exception", "\tat io.safca");
    }
}
