package io.safca.console.advice;

import static io.safca.console.predict.NumberText.count;
import static io.safca.console.predict.NumberText.millis;
import static io.safca.protocol.Text.duration;
import static io.safca.protocol.Text.number;

import io.safca.console.advice.PoolAdvice.Outlook;
import io.safca.console.predict.Predictor;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.record.PoolCaveats;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedSample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Advises on one pool, by its worst overload: first whether threads are the cure at all, and only then how many. */
final class PoolAdviser {
    /** Fewer tasks say too little of the run time's deviation. */
    private static final int FEWEST_TASKS = 30;

    /** A size that only just carries the load never clears the backlog from before its threads had started. */
    private static final double SPARE = 1.25;

    /** A ceiling also leaves room for the reserve that a rescue keeps. */
    private static final double HEADROOM = 1.5;

    /** As the agent tells a slow endpoint. */
    private static final double SLOWDOWN = 2;

    /** Where threads compete with other processes for the cores, the verdict comes and goes. */
    private static final double CPU_BOUND_SHARE = 1 / 3.0;

    private static final Set<Wait.Kind> DEPENDENCIES =
            Set.of(Wait.Kind.HOST, Wait.Kind.STATEMENT, Wait.Kind.CONNECTION_POOL);

    private final PoolHistory pool;
    private final List<Incident> incidents;
    private final @Nullable Double p99Millis;
    private final Predictor predictor;
    private final List<Overload> overloads;
    private final @Nullable Overload worst;

    /** As it was then, so that the advice stands once it has been followed. */
    private final int size;

    private final List<String> reasons = new ArrayList<>();
    private final Map<String, String> settings = new LinkedHashMap<>();

    PoolAdviser(PoolHistory pool, List<Incident> incidents, @Nullable Double p99Millis, Predictor predictor) {
        this.pool = pool;
        this.incidents = incidents;
        this.p99Millis = p99Millis;
        this.predictor = predictor;
        this.overloads = Overload.in(pool);
        this.worst = overloads.stream()
                .max(Comparator.comparingDouble(Overload::harm))
                .orElse(null);
        this.size = (worst == null ? pool.last() : worst.stretch().samples().get(0)).size();
    }

    PoolAdvice advise() {
        if (worst == null) {
            return forCalm();
        }
        reasons.add(describe(worst));
        waitsIn(worst.stretch()).stream()
                .limit(1)
                .forEach(cause -> reasons.add("The cause: " + cause.describe() + "."));
        if (is(Kind.SERIAL)) {
            return advice(
                    Outlook.AGENT_CANNOT_HELP,
                    1,
                    "Keep 1 thread, but shorten its tasks or split the work: it cannot keep up");
        }
        Wait.Kind cause = cause(worst);
        if (cause == Wait.Kind.DEADLOCK || cause == Wait.Kind.OWN_TASK) {
            reasons.add(
                    "No size mends a deadlock. The agent replaces the workers that are in one, as far as the ceiling.");
            boolean helps = is(Kind.REQUEST) || is(Kind.ORDINARY);
            return advice(helps ? Outlook.AGENT_HELPS : Outlook.AGENT_CANNOT_HELP, null, "Mend its deadlock");
        }
        String obstacle = obstacle(worst);
        if (obstacle != null) {
            return withNoMoreThreads("Keep " + count(size, "thread") + ": " + obstacle);
        }
        Need need = worst.need(incidentIn(worst.stretch()));
        if (need instanceof Need.Unknown unknown) {
            return withNoNumber(unknown);
        }
        Need.Known greatest = (Need.Known) need;
        for (Overload other : overloads) {
            if (obstacle(other) == null
                    && other.need(incidentIn(other.stretch())) instanceof Need.Known known
                    && known.load().demand() > greatest.load().demand()) {
                greatest = known;
            }
        }
        return forLoad(greatest, waitsIn(greatest.stretch()), /* overloaded= */ true);
    }

    private PoolAdvice forCalm() {
        Stretch all = new Stretch(pool, 0, pool.samples().size() - 1);
        long finished = all.total(RecordedSample::completed);
        var runTime = pool.runTime();
        if (runTime.isEmpty() || finished < FEWEST_TASKS || pool.peakRate() == 0) {
            reasons.add(count(all.total(RecordedSample::submitted), "task") + " arrived and " + finished
                    + " finished. A size needs " + FEWEST_TASKS + " that finish: watch it under load.");
            return advice(Outlook.TOO_LITTLE_WORK, null, "Too little work to size it");
        }
        return is(Kind.SERIAL)
                ? advice(Outlook.KEPT_UP, 1, "Keep 1 thread")
                : forLoad(
                        new Need.Known(all, pool.peakRate(), runTime.get(), true), List.of(), /* overloaded= */ false);
    }

    /** Why more threads would finish no more tasks; null if nothing shows that. */
    private @Nullable String obstacle(Overload overload) {
        Wait.Kind cause = cause(overload);
        if (cause == Wait.Kind.CPU || overload.share(Verdict.CPU_BOUND) >= CPU_BOUND_SHARE) {
            return "it is short of CPU, and more would only share the same cores";
        }
        if (cause == Wait.Kind.LOCK || cause == Wait.Kind.CONNECTION_POOL) {
            return "more would only wait for the same " + (cause == Wait.Kind.LOCK ? "lock" : "connections");
        }
        // With no loan, this verdict only says that an endpoint is slow.
        boolean tried = overload.stretch().most(RecordedSample::borrowedThreads) > 0;
        return tried && overload.share(Verdict.DOWNSTREAM) >= 0.5
                ? "what its tasks wait for is the limit, and a loan did not clear the overload"
                : null;
    }

    private PoolAdvice withNoMoreThreads(String headline) {
        if (!is(Kind.REQUEST)) {
            return advice(Outlook.AGENT_CANNOT_HELP, null, headline);
        }
        adviseDeadline();
        return advice(Outlook.AGENT_HELPS, null, headline);
    }

    private PoolAdvice withNoNumber(Need.Unknown need) {
        reasons.add(need.why);
        if (need == Need.Unknown.UNFINISHED) {
            return withNoMoreThreads("No size is known to help: look at what its tasks wait for");
        }
        reasons.add(
                "Once it manages the pool, the agent finds out by lending threads, for as long as they raise completions.");
        return advice(
                include(), null, "It needs more than " + count(size, "thread") + ", but no figure shows how many");
    }

    /** Only the operator knows how long callers wait. But a deadline below the calm p99 would make calm requests late. */
    private void adviseDeadline() {
        OptionalDouble calm = calm(RecordedSample::responseP99Millis);
        String advice =
                "The agent keeps a slow endpoint from taking every thread. Given a deadline, it also serves first the"
                        + " requests that can still be answered in time, and with late=refuse it answers the rest with 503.";
        if (calm.isEmpty()) {
            reasons.add(advice + " Set deadline to how long your callers wait.");
            return;
        }
        double p99 = calm.getAsDouble();
        double seconds = DoubleStream.of(1, 2, 5, 10, 30, 60)
                .filter(round -> 1000 * round >= 2 * p99)
                .findFirst()
                .orElse(Math.ceil(p99 / 500));
        settings.put("deadline", number(seconds) + "s");
        reasons.add(advice + " " + number(seconds) + " s leaves room for its calm p99 of " + millis(p99)
                + "; if you know how long your callers wait, use that.");
    }

    private PoolAdvice forLoad(Need.Known need, List<Wait> waits, boolean overloaded) {
        reasons.add("At the peak, " + number(need.load().arrivalRate()) + " tasks a second that each run for "
                + millis(need.load().runTime().mean()) + " would keep "
                + number(need.load().demand()) + " threads busy.");
        Sizing sizing = Sizing.of(need, pool.last().queueCapacity(), p99Millis, predictor);
        Integer threads = sizing.threads();
        if (threads == null) {
            return advice(overloaded ? Outlook.AGENT_CANNOT_HELP : Outlook.KEPT_UP, null, sizing.finding());
        }
        reasons.add(sizing.finding());
        if (threads <= size || !overloaded) {
            return advice(Outlook.KEPT_UP, threads, headline(threads));
        }
        Outlook outlook = include();
        describeExtraLoad(need, waits);
        if (outlook == Outlook.AGENT_HELPS) {
            adviseLoan(need, threads);
        }
        return advice(outlook, threads, headline(threads));
    }

    /** {@code auto} lets a burst in at once. It gives tasks that have slowed more threads far too slowly for the predicted gain. */
    private void adviseLoan(Need.Known need, int threads) {
        OptionalDouble usual = calm(RecordedSample::runMeanMillis);
        boolean slowed = usual.isPresent() && need.load().runTime().mean() > SLOWDOWN * usual.getAsDouble();
        int withSpare = (int) Math.ceil(SPARE * threads);
        // A ceiling that is given also limits the threads that hold a slow endpoint's requests.
        if (!is(Kind.REQUEST) || withSpare > Math.min(pool.last().ceiling(), Ceiling.DEFAULT.threads(size))) {
            settings.put("ceiling", Integer.toString((int) Math.ceil(HEADROOM * threads)));
        }
        if (slowed) {
            settings.put("size", Integer.toString(withSpare));
            reasons.add("Its tasks usually take " + millis(usual.getAsDouble())
                    + ", and the agent gives slowed tasks more threads only in small steps. So the gain needs size="
                    + withSpare
                    + ", which has a quarter to spare for the backlog while they start.");
            reasons.add("That loan is never recalled. Leave it out unless the dependency can take the load.");
        } else {
            reasons.add(
                    "That holds if tasks run no slower then. The agent tests it, and recalls a loan that does not help.");
        }
    }

    /** The median while the pool was healthy. */
    private OptionalDouble calm(ToDoubleFunction<RecordedSample> figure) {
        double[] values = pool.samples().stream()
                .filter(sample -> sample.verdict().equals(Verdict.HEALTHY.name()))
                .mapToDouble(figure)
                .filter(value -> value > 0)
                .sorted()
                .toArray();
        return Arrays.stream(values).skip(values.length / 2).findFirst();
    }

    private Outlook include() {
        if (is(Kind.ORDINARY)) {
            settings.put("mode", "manage");
        }
        return is(Kind.ORDINARY) || is(Kind.REQUEST) ? Outlook.AGENT_HELPS : Outlook.AGENT_CANNOT_HELP;
    }

    private String headline(int threads) {
        if (size >= PoolScenario.MOST_THREADS) {
            return "It has no limit; " + count(threads, "thread") + " would do";
        }
        if (threads > size) {
            return "Raise it from " + size + " to " + count(threads, "thread");
        }
        return threads == size
                ? "Keep " + count(size, "thread")
                : "Its " + size + " threads are enough; " + threads + " would do";
    }

    /** Each dependency is taken to keep its share of the workers' time. */
    private void describeExtraLoad(Need.Known need, List<Wait> waits) {
        double busy = need.stretch().mean(RecordedSample::busyThreads);
        double growth = need.load().demand() / Math.max(1, busy);
        if (growth > 1) {
            Map<String, Integer> callers = waits.stream()
                    .filter(wait ->
                            DEPENDENCIES.contains(wait.kind()) && !wait.target().isEmpty())
                    .collect(Collectors.toMap(Wait::target, Wait::workers, Integer::sum, LinkedHashMap::new));
            callers.forEach((target, workers) -> reasons.add("Extra load: " + target + " would have about "
                    + Math.round(growth * workers) + " calls at once, where it had " + workers + "."));
            if (callers.isEmpty()) {
                reasons.add("Extra load: whatever its tasks call would have about " + number(growth)
                        + " times as many calls at once.");
            }
        }
    }

    private Wait.Kind cause(Overload overload) {
        List<Wait> waits = waitsIn(overload.stretch());
        return waits.isEmpty() ? Wait.Kind.OTHER : waits.get(0).kind();
    }

    private List<Wait> waitsIn(Stretch stretch) {
        return incidentIn(stretch).map(Incident::waits).orElse(List.of());
    }

    /** The one that has most of that time. */
    private Optional<Incident> incidentIn(Stretch stretch) {
        Comparator<Incident> overlap = Comparator.comparingLong(
                each -> Math.min(each.ended(), stretch.ended()) - Math.max(each.began(), stretch.began()));
        return incidents.stream()
                .filter(each -> each.began() <= stretch.ended() && each.ended() >= stretch.began())
                .max(overlap);
    }

    private static String describe(Overload found) {
        Stretch overload = found.stretch();
        long rejected = overload.total(RecordedSample::rejected);
        long borrowed = (long) overload.most(RecordedSample::borrowedThreads);
        return "It was overloaded " + (found.isCoarse() ? "within the " : "for ")
                + duration(overload.millis() * Nanos.MILLI) + " from "
                + Instant.ofEpochMilli(overload.began()).truncatedTo(ChronoUnit.SECONDS) + ", with up to "
                + count((long) overload.most(RecordedSample::queueLength), "task") + " queued"
                + (borrowed == 0 ? "" : ", " + count(borrowed, "thread") + " borrowed")
                + " and " + count(rejected, "task") + " rejected.";
    }

    private boolean is(Kind kind) {
        return pool.last().kind().equals(kind.name());
    }

    private PoolAdvice advice(Outlook outlook, @Nullable Integer threads, String headline) {
        if (pool.last().size() != size) {
            reasons.add("Its size has since become " + pool.last().size() + ".");
        }
        if (threads == null ? !settings.isEmpty() : threads > size) {
            reasons.addAll(PoolCaveats.ofKind(pool));
        }
        return new PoolAdvice(pool, outlook, threads, headline, reasons, settings);
    }
}
