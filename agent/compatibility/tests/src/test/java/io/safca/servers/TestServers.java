package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import java.io.IOException;
import java.util.stream.Stream;

/** Servers for tests: quick to start, and checked for the agent's complaints. */
final class TestServers {
    static final int SIGTERM_STATUS = 143;

    /** A flag that has the agent publish its MBeans as it starts. */
    static final String MBEANS_AT_ONCE = "-Dsafca.jmx-delay=0s";

    private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";
    private static final String SMALL_COLLECTOR = "-XX:+UseSerialGC";
    private static final String HEAP = "-Xmx256m";

    private TestServers() {}

    static SampleProcess bare(SampleServer sample, String... flags) throws IOException {
        return SampleProcess.start(
                sample,
                Stream.concat(
                                Stream.of(QUICK_COMPILER, SMALL_COLLECTOR, HEAP, SampleServer.NO_RESERVE),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }

    /** The agent has no options, unless a flag such as {@code -Dsafca.include=task} gives it one. */
    static SampleProcess withAgent(SampleServer sample, String... flags) throws IOException {
        return SampleProcess.start(
                sample,
                Stream.concat(Stream.of(QUICK_COMPILER, SMALL_COLLECTOR, HEAP, Project.agent("")), Stream.of(flags))
                        .toArray(String[]::new));
    }

    /** Requests within the pool's size, from which the agent learns what is usual. */
    static void warmUp(SampleProcess server, String path, int atOnce) {
        for (int round = 0; round < 10; round++) {
            server.client().clump(path, atOnce);
        }
    }

    /** Only an endpoint that was calm when its last request ended is said to have stalled, and a cold JVM's can look slow. */
    static void awaitCalm(RemoteMBean pool, RemoteMBean endpoint) {
        pool.await("Verdict", "IDLE");
        endpoint.await("State", "NORMAL");
    }

    static void assertCleanLog(SampleProcess server) throws IOException {
        assertThat(server.log()).doesNotContain("ERROR", "SEVERE", "Exception", "\tat io.safca", "is not managed");
    }
}
