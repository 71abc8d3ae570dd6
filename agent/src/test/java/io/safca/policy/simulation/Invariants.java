package io.safca.policy.simulation;

import static io.safca.protocol.Text.duration;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Decision;
import io.safca.model.Sample;
import io.safca.policy.simulation.SimulatedLoop.News;
import io.safca.protocol.Nanos;
import java.util.ArrayDeque;

/** What holds in every simulation, whatever its test is about. */
final class Invariants {
    /** Trial threads that double up to the ceiling take eight. */
    private static final int MOST_NEWS_IN_A_BEAT = 10;

    /** The search for a bottleneck's width overshoots a few times. */
    private static final int MOST_RECALLS_IN_A_BEAT = 6;

    private final Scale scale;
    private final ArrayDeque<News> news = new ArrayDeque<>();
    private final ArrayDeque<News> recalls = new ArrayDeque<>();
    private boolean recalling;

    Invariants(Scale scale) {
        this.scale = scale;
    }

    void check(Sample sample, Decision decision) {
        int threads = sample.workers().size() + decision.plan().extra();
        if (threads < 1 || threads > sample.workers().ceiling()) {
            throw new AssertionError("a plan for " + threads + " threads in " + sample.workers());
        }
        if (decision.reason() != null) {
            forbidFlapping(news, new News(sample.now(), threads, decision.reason()), MOST_NEWS_IN_A_BEAT);
        }
        boolean recall = sample.running().size() > 1.5 * threads + 1;
        if (recall && !recalling) {
            forbidFlapping(
                    recalls, new News(sample.now(), threads, "a large loan is recalled"), MOST_RECALLS_IN_A_BEAT);
        }
        recalling = recall;
    }

    private void forbidFlapping(ArrayDeque<News> recent, News next, int most) {
        recent.removeIf(old -> next.at() - old.at() > scale.beat());
        recent.add(next);
        if (recent.size() > most) {
            throw new AssertionError("flapping, within " + duration(scale.beat()) + ": " + recent);
        }
    }

    /** A borrowed thread is never interrupted, so long tasks add their own time. */
    void checkReturn(long took) {
        assertThat(took).as("nanoseconds until the loan returned").isLessThanOrEqualTo(loanPatience());
    }

    long loanPatience() {
        return 5 * Nanos.SECOND + 20 * scale.run();
    }
}
