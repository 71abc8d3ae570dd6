package io.safca.demo.experiment;

import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.Schedule;
import io.safca.demo.load.Trace;
import io.safca.demo.server.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One load against one fresh JVM: what the generator saw, and what the JVM logged. */
record Trial(Trace trace, List<String> log) {
    static Trial run(
            Path demoJar,
            List<String> jvmArguments,
            ServerSettings settings,
            Schedule schedule,
            Protocol protocol,
            Progress progress)
            throws IOException, InterruptedException {
        try (var server = ServerProcess.start(demoJar, jvmArguments, settings)) {
            return run(server, settings, schedule, protocol, progress);
        }
    }

    static Trial run(
            ServerProcess server, ServerSettings settings, Schedule schedule, Protocol protocol, Progress progress)
            throws IOException, InterruptedException {
        // Long enough for a full queue to drain, with a margin for a busy machine.
        Duration patience = settings.serviceTime()
                .plus(settings.serviceDeviation().multipliedBy(10))
                .multipliedBy(2L + settings.queue() / settings.threads())
                .plusSeconds(2);
        Trace trace = LoadGenerator.run(schedule, protocol, server.address(protocol), patience, progress);
        return new Trial(trace, server.log());
    }
}
