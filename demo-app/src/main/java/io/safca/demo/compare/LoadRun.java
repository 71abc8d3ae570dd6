package io.safca.demo.compare;

import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.Trace;
import io.safca.demo.server.ServerSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** One load against one fresh JVM: what the generator saw, and what the JVM logged. */
public record LoadRun(Trace trace, List<String> log) {
    public static LoadRun run(
            ServerProcess server,
            ServerSettings settings,
            ArrivalSchedule schedule,
            Protocol protocol,
            Progress progress)
            throws IOException, InterruptedException {
        // Long enough for a full queue to drain, with a margin for a busy machine.
        Duration patience = settings.serviceTime()
                .plus(settings.serviceDeviation().multipliedBy(10))
                .multipliedBy(2L + settings.queue() / settings.threads())
                .plusSeconds(2);
        Trace trace = LoadGenerator.run(schedule, protocol, server.address(protocol), patience, progress);
        return new LoadRun(trace, server.log());
    }
}
