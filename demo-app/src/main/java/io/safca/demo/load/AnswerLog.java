package io.safca.demo.load;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Collects what happens to the requests of one load. A request's id is its index in the schedule. */
final class AnswerLog implements OrderClient.AnswerListener {
    private record LoggedAnswer(RequestOutcome outcome, long nanoTime, long thread) {}

    private final ArrivalSchedule schedule;

    /** Written and read by the sending thread only. */
    private final long[] sent;

    private final AtomicReferenceArray<@Nullable LoggedAnswer> answers;
    private final CountDownLatch outstanding;
    private final AtomicInteger dropped = new AtomicInteger();
    private final AtomicInteger served = new AtomicInteger();

    AnswerLog(ArrivalSchedule schedule) {
        this.schedule = schedule;
        sent = new long[schedule.arrivals().size()];
        answers = new AtomicReferenceArray<>(sent.length);
        outstanding = new CountDownLatch(sent.length);
    }

    void sending(int id) {
        sent[id] = System.nanoTime();
    }

    /** Only the first answer to a request counts: UDP may repeat one. */
    @Override
    public void answered(int id, RequestOutcome outcome, long thread) {
        if (id >= 0
                && id < sent.length
                && answers.compareAndSet(id, null, new LoggedAnswer(outcome, System.nanoTime(), thread))) {
            (outcome == RequestOutcome.SERVED ? served : dropped).incrementAndGet();
            outstanding.countDown();
        }
    }

    /** Tells {@code progress} of the answers since the last report. */
    void reportTo(Progress progress) {
        progress.second(served.getAndSet(0), dropped.getAndSet(0));
    }

    /** Waits for the missing answers, and gives times from {@code origin}, a value of {@link System#nanoTime}. */
    Trace finish(long origin, Duration patience) throws InterruptedException {
        outstanding.await(patience.toNanos(), TimeUnit.NANOSECONDS);
        var missing = new LoggedAnswer(RequestOutcome.UNANSWERED, origin, 0);
        var threads = new HashSet<Long>();
        var requests = new ArrayList<Request>(sent.length);
        for (int id = 0; id < sent.length; id++) {
            LoggedAnswer answer = Objects.requireNonNullElse(answers.get(id), missing);
            requests.add(new Request(
                    schedule.arrivals().get(id),
                    sent[id] - origin,
                    answer.outcome(),
                    answer.nanoTime() - origin,
                    answer.outcome() == RequestOutcome.SERVED && threads.add(answer.thread())));
        }
        return new Trace(schedule, List.copyOf(requests));
    }
}
