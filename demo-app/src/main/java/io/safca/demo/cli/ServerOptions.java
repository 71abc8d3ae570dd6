package io.safca.demo.cli;

import io.safca.demo.server.ServerSettings;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The options that shape the server. The defaults are the thesis's. */
final class ServerOptions {
    @Option(names = "--threads", paramLabel = "N", description = "Size of the pool.")
    int threads = 60;

    @Option(names = "--queue", paramLabel = "N", description = "Capacity of its queue.")
    int queue = 50;

    @Option(
            names = "--service-time",
            paramLabel = "TIME",
            defaultValue = "1s",
            description = "How long each request sleeps.")
    Duration serviceTime = Duration.ZERO;

    @Option(
            names = "--service-deviation",
            paramLabel = "TIME",
            defaultValue = "0s",
            description = "The deviation of that time. Above 0s, the times are log-normal.")
    Duration serviceDeviation = Duration.ZERO;

    ServerSettings settings() {
        return new ServerSettings(threads, queue, serviceTime, serviceDeviation);
    }
}
