package io.safca.demo.load;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Plays a schedule against a server. It is open-loop: a request goes out when it is due, answered or not. */
public final class LoadGenerator {
    private static final long SECOND = 1_000_000_000;

    private final Recorder recorder;
    private final Progress progress;
    private final long origin = System.nanoTime();
    private long nextReport = SECOND;

    private LoadGenerator(Recorder recorder, Progress progress) {
        this.recorder = recorder;
        this.progress = progress;
    }

    /** Sends the load from the calling thread, then waits up to {@code patience} for the last answers. */
    public static Trace run(
            Schedule schedule, Protocol protocol, InetSocketAddress server, Duration patience, Progress progress)
            throws IOException, InterruptedException {
        var recorder = new Recorder(schedule);
        try (Client client = protocol.connect(server, recorder)) {
            var generator = new LoadGenerator(recorder, progress);
            generator.play(schedule, client);
            return recorder.finish(generator.origin, patience);
        } finally {
            progress.done();
        }
    }

    private void play(Schedule schedule, Client client) throws IOException, InterruptedException {
        List<Arrival> arrivals = schedule.arrivals();
        int id = 0;
        for (int index = 0; index < schedule.phases().size(); index++) {
            Phase phase = schedule.phases().get(index);
            progress.phase(phase);
            if (phase.kind() == Phase.Kind.DEADLOCK) {
                client.injectDeadlock();
            }
            for (; id < arrivals.size() && arrivals.get(id).phase() == index; id++) {
                advanceTo(arrivals.get(id).nanos());
                recorder.sending(id);
                client.send(id);
            }
            advanceTo(schedule.startOf(index + 1).toNanos());
        }
    }

    private void advanceTo(long nanos) throws InterruptedException {
        for (; nextReport <= nanos; nextReport += SECOND) {
            parkUntil(nextReport);
            recorder.reportTo(progress);
        }
        parkUntil(nanos);
    }

    // Java 17's Thread.sleep rounds to milliseconds, which would bunch the arrivals of a fast load.
    private void parkUntil(long nanos) throws InterruptedException {
        for (long left; (left = origin + nanos - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
