package io.safca.policy;

import io.safca.model.Decision;
import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes the samples of one pool by hand, and shows them to a policy. Running tasks and the queue carry over. */
public final class SampleSequence {
    /** One second, so that the arrivals in an interval are also its rate. */
    public static final long INTERVAL = Nanos.SECOND;

    private final Policy policy;
    private final List<Sample.Running> running = new ArrayList<>();
    private final List<Sample.Finished> finished = new ArrayList<>();
    private long now = 1;
    private Counts counts = Counts.NONE;
    private Sample.Queue queue = new Sample.Queue(0, 25, 0);
    private boolean late;

    public SampleSequence(Policy policy) {
        this.policy = policy;
    }

    public SampleSequence arrive(int tasks) {
        counts = counts.plus(new Counts(tasks, 0, 0, 0));
        return this;
    }

    /** Completes tasks, of which one is timed. It spent half its response time in the queue. */
    public SampleSequence complete(int tasks, long responseMillis) {
        long half = responseMillis * Nanos.MILLI / 2;
        counts = counts.plus(new Counts(0, tasks, 0, 0));
        finished.add(new Sample.Finished(now, half, half, false));
        return this;
    }

    /** Starts tasks just after the previous sample. They run until they are released. */
    public SampleSequence start(int tasks) {
        running.addAll(Collections.nCopies(tasks, new Sample.Running(now + 1, Sample.Blocked.UNKNOWN)));
        return this;
    }

    /** Completes the oldest running tasks. */
    public SampleSequence release(int tasks) {
        running.subList(0, tasks).clear();
        return complete(tasks, 1);
    }

    public SampleSequence queue(int length, int capacity) {
        queue = new Sample.Queue(length, capacity, 0);
        return this;
    }

    public SampleSequence late() {
        late = true;
        return this;
    }

    /** Takes the next sample, this many intervals after the previous one. */
    public Decision after(double intervals) {
        long elapsed = Math.round(intervals * INTERVAL);
        now += elapsed;
        var sample = new Sample(
                now,
                elapsed,
                late,
                counts,
                new Sample.Workers(4, 32, 4, 0),
                queue,
                List.copyOf(running),
                List.copyOf(finished),
                Sample.Cpu.UNKNOWN);
        counts = Counts.NONE;
        finished.clear();
        late = false;
        return policy.decide(sample);
    }
}
