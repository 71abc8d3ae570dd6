package io.safca.history;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The points of one pool. A point that outgrows its tier is merged into the next, so no count is lost before the last
 * tier drops it. Times are milliseconds on the agent's clock. Its owner guards it.
 */
final class Series {
    private static final long SECOND = 1000;

    private record Tier(long step, long kept, Deque<HistoryPoint> points) {
        Tier(Duration step, Duration kept) {
            this(step.toMillis(), kept.toMillis(), new ArrayDeque<>(0));
        }

        void add(HistoryPoint point) {
            HistoryPoint last = points.peekLast();
            if (last != null && last.time() / step == point.time() / step) {
                HistoryPoint merged = Points.merge(last, point);
                points.removeLast();
                points.addLast(merged);
            } else {
                points.addLast(point);
            }
        }
    }

    /** The coarsest first. */
    private final List<Tier> tiers = List.of(
            new Tier(Duration.ofMinutes(15), Duration.ofDays(1)),
            new Tier(Duration.ofSeconds(15), Duration.ofHours(1)),
            new Tier(Duration.ofSeconds(1), Duration.ofMinutes(5)));

    private @Nullable OpenPoint open;
    private long closedAt;

    /** When the latest sample was taken, if it found work: the next one then covers all the time since. */
    private long workingAt = -1;

    void add(Sample sample, Gauges gauges, Verdict verdict, Architecture architecture) {
        long now = sample.now() / Nanos.MILLI;
        closeIfIdle(now);
        if (open == null && !sample.idle()) {
            boolean continues = now - closedAt < SECOND || workingAt == closedAt;
            open = new OpenPoint(continues ? closedAt : now);
        }
        boolean working = !sample.running().isEmpty() || sample.queue().length() > 0 || gauges.busy() > 0;
        workingAt = working ? now : -1;
        OpenPoint point = open;
        if (point != null) {
            point.add(sample, gauges, verdict, architecture);
            if (now - point.began >= SECOND) {
                close(point, now);
            }
        }
    }

    /** No sample will cover the time from here to the next. */
    void interrupt() {
        workingAt = -1;
    }

    /** The loop does not look at an idle pool, so its last point is closed by whoever comes next. */
    private void closeIfIdle(long now) {
        OpenPoint point = open;
        if (point != null && workingAt < 0 && now - point.began >= 2 * SECOND) {
            close(point, point.began + SECOND);
        }
    }

    private void close(OpenPoint point, long end) {
        open = null;
        closedAt = end;
        tiers.get(tiers.size() - 1).add(point.close(end));
        for (int i = tiers.size() - 1; i >= 0; i--) {
            Tier tier = tiers.get(i);
            while (!tier.points.isEmpty() && end - Points.end(tier.points.getFirst()) > tier.kept) {
                HistoryPoint old = tier.points.removeFirst();
                if (i > 0) {
                    tiers.get(i - 1).add(old);
                }
            }
        }
    }

    /** Oldest first. */
    List<HistoryPoint> points(long now) {
        closeIfIdle(now);
        return tiers.stream().flatMap(tier -> tier.points.stream()).toList();
    }
}
