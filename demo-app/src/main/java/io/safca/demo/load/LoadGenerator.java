package io.safca.demo.load;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Plays a schedule against a server. It is open-loop: a request goes out when it is due, answered or not. */
public final class LoadGenerator {
    private static final long SECOND = 1_000_000_000;

    private final AnswerLog answers;
    private final Progress progress;
    private final long origin = System.nanoTime();
    private long nextReport = SECOND;

    private LoadGenerator(AnswerLog answers, Progress progress) {
        this.answers = answers;
        this.progress = progress;
    }

    /** Sends the load from the calling thread, then waits up to {@code patience} for the last answers. */
    public static Trace run(
            ArrivalSchedule schedule, Protocol protocol, InetSocketAddress server, Duration patience, Progress progress)
            throws IOException, InterruptedException {
        var answers = new AnswerLog(schedule);
        try (OrderClient client = protocol.connect(server, answers)) {
            var generator = new LoadGenerator(answers, progress);
            generator.play(schedule, client);
            return answers.finish(generator.origin, patience);
        } finally {
            progress.done();
        }
    }

    private void play(ArrivalSchedule schedule, OrderClient client) throws IOException, InterruptedException {
        List<Arrival> arrivals = schedule.arrivals();
        int id = 0;
        for (int index = 0; index < schedule.phases().size(); index++) {
            LoadPhase phase = schedule.phases().get(index);
            progress.phase(phase);
            if (phase.kind() == LoadPhase.PhaseKind.DEADLOCK) {
                client.injectDeadlock();
            }
            for (; id < arrivals.size() && arrivals.get(id).phase() == index; id++) {
                advanceTo(arrivals.get(id).nanos());
                answers.sending(id);
                client.send(id);
            }
            advanceTo(schedule.startOf(index + 1).toNanos());
        }
    }

    private void advanceTo(long nanos) throws InterruptedException {
        for (; nextReport <= nanos; nextReport += SECOND) {
            parkUntil(nextReport);
            answers.reportTo(progress);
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
