package io.safca.plugin;

import io.safca.api.PoolPolicy;
import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.Policy;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Verdict;
import io.safca.thread.SerialExecutor;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's policy in one pool. It runs in the background, and the loop takes its answer at the next look, so that it cannot hold up
 * another pool, or keep a loan out by hanging. All but the volatile fields belong to the loop.
 */
final class UserPolicyRunner implements Policy {
    private static final long PATIENCE = 5 * Nanos.SECOND;

    private final Supplier<PoolPolicy> maker;
    private final String pool;
    private final long interval;
    private final Supplier<Verdict> verdict;
    private final Runnable onAnswer;
    private final SerialExecutor executor = new SerialExecutor(1);

    private volatile @Nullable PoolPolicy policy;
    private volatile @Nullable Decision answer;
    private volatile @Nullable String failure;

    private Plan plan = Plan.HSHA;
    private boolean dropped;
    private boolean waiting;
    private long askedAt = -Nanos.NEVER;
    private long elapsed;
    private Counts counts = Counts.NONE;
    private DoubleSummaryStatistics runs = new DoubleSummaryStatistics();

    UserPolicyRunner(
            Supplier<PoolPolicy> maker, String pool, long interval, Supplier<Verdict> verdict, Runnable onAnswer) {
        this.maker = maker;
        this.pool = pool;
        this.interval = interval;
        this.verdict = verdict;
        this.onAnswer = onAnswer;
    }

    @Override
    public Decision decide(Sample sample) {
        if (dropped) {
            return Decision.quiet(Plan.HSHA);
        }
        Decision given = answer;
        String why = waiting && given == null && failure == null && sample.now() - askedAt > PATIENCE
                ? "it has not answered for " + Text.duration(PATIENCE)
                : failure;
        if (why != null) {
            dropped = true;
            return Decision.because(Plan.HSHA, "the policy has failed, and is dropped for this pool: " + why);
        }
        boolean news = given != null && !given.plan().equals(plan);
        if (given != null) {
            answer = null;
            waiting = false;
            plan = given.plan();
        }
        elapsed += sample.elapsed();
        counts = counts.plus(sample.counts());
        sample.finished().forEach(task -> runs.accept((double) task.ran() / Nanos.MILLI));
        if (!waiting && sample.now() - askedAt >= interval) {
            ask(sample);
        }
        return given != null && news ? given : Decision.quiet(plan);
    }

    private void ask(Sample sample) {
        PoolPolicy.Figures figures = new PoolPolicy.Figures(
                pool,
                sample.workers().size(),
                sample.workers().ceiling(),
                sample.running().size(),
                sample.workers().borrowed(),
                sample.queue().length(),
                (double) sample.queue().oldestWait() / Nanos.MILLI,
                Nanos.perSecond(counts.submitted(), elapsed),
                Nanos.perSecond(counts.completed(), elapsed),
                Nanos.perSecond(counts.rejected(), elapsed),
                runs.getAverage(),
                verdict.get().name());
        askedAt = sample.now();
        elapsed = 0;
        counts = Counts.NONE;
        runs = new DoubleSummaryStatistics();
        waiting = executor.offer(() -> answer(figures));
    }

    private void answer(PoolPolicy.Figures figures) {
        try {
            PoolPolicy own = policy == null ? maker.get() : policy;
            policy = own;
            PoolPolicy.Choice choice = Objects.requireNonNull(own.decide(figures), "it returned no choice");
            Architecture architecture =
                    Architecture.valueOf(choice.architecture().name());
            int extra = Math.max(0, Math.min(Plan.UNLIMITED, choice.extraThreads()));
            answer = Decision.because(
                    architecture == Architecture.HSHA
                            ? Plan.HSHA
                            : new Plan(architecture, extra, new Plan.Trigger.Always()),
                    Text.quote(String.valueOf(choice.reason())));
        } catch (Throwable e) {
            failure = Text.quote(e.toString());
        }
        onAnswer.run();
    }
}
