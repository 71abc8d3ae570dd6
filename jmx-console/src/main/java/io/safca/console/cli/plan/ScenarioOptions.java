package io.safca.console.cli.plan;

import io.safca.console.predict.model.Delay;
import io.safca.console.predict.model.DelayModel;
import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.predict.model.Workload;
import io.safca.console.record.PoolHistory;
import io.safca.console.text.Failure;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a pool and its work. Each overrides the source's figure; lists give every combination. */
final class ScenarioOptions {
    @Option(
            names = "--arrival-rate",
            paramLabel = "N",
            converter = PredictConverters.Rate.class,
            description = "Tasks a second.")
    @Nullable
    Double arrivalRate;

    @Option(
            names = "--run-time",
            paramLabel = "FORM",
            converter = PredictConverters.RunTime.class,
            description = "exp:1s, const:1s, or a mean and a deviation, as in 200ms:600ms.")
    @Nullable
    Delay runTime;

    @Option(
            names = "--burstiness",
            paramLabel = "N",
            converter = PredictConverters.Burstiness.class,
            description = "The deviation of the time between arrivals, over its mean. Default: 1, a Poisson stream.")
    double burstiness = 1;

    @Option(
            names = "--traffic",
            paramLabel = "MULTIPLE",
            split = ",",
            converter = PredictConverters.Multiple.class,
            description = "Multiply the arrival rate, as in 3x.")
    List<Double> traffic = List.of(1.0);

    @Option(
            names = "--threads",
            paramLabel = "N",
            split = ",",
            converter = PredictConverters.Threads.class,
            description = "The pool's size.")
    List<Integer> threads = List.of();

    @Option(
            names = "--queue",
            paramLabel = "N",
            split = ",",
            converter = PredictConverters.Queue.class,
            description = "The queue's capacity. Default: the source's, or unbounded.")
    List<Integer> queues = List.of();

    @Option(
            names = "--architecture",
            paramLabel = "ARCHITECTURE",
            split = ",",
            converter = PredictConverters.Architectures.class,
            description = "hsha, elastic, dtc, lf or virtual. Default: the source's pin, or hsha.")
    List<Architecture> architectures = List.of();

    @Option(
            names = "--ceiling",
            paramLabel = "N",
            split = ",",
            converter = PredictConverters.Ceilings.class,
            description = "The most threads with the borrowed ones, as in 400 or 4x. Default: the source's, or 8x.")
    List<Ceiling> ceilings = List.of();

    @Option(
            names = "--thread-start",
            paramLabel = "TIME",
            converter = PredictConverters.TimeOrZero.class,
            description = "How long a borrowed thread takes to start. Default: 100us.")
    double threadStart = 0.1;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            split = ",",
            converter = PredictConverters.Models.class,
            description = "base (all times exponential) or refined (with their deviations). Default: refined.")
    List<DelayModel> models = List.of(DelayModel.REFINED);

    /** The options that are needed where there is no source, and were not given. */
    List<String> missing(boolean sizing) {
        List<String> missing = new ArrayList<>();
        if (arrivalRate == null) {
            missing.add("--arrival-rate");
        }
        if (runTime == null) {
            missing.add("--run-time");
        }
        if (threads.isEmpty() && !sizing) {
            missing.add("--threads (or --p99)");
        }
        return missing;
    }

    List<PoolScenario> scenarios(@Nullable PoolHistory pool, boolean peak) {
        Workload workload = new Workload(arrivalRate(pool, peak), burstiness, runTime(pool));
        int size = pool == null
                ? 1
                : Math.max(1, Math.min(PoolScenario.MOST_THREADS, pool.last().size()));
        int queue = pool == null ? PoolScenario.UNBOUNDED : pool.last().queueCapacity();
        Ceiling ceiling = pool == null
                ? Ceiling.DEFAULT
                : PoolScenario.ceilingSeen(pool.last().ceiling(), size);
        Architecture architecture = pool == null ? Architecture.HSHA : pool.architecture();
        List<PoolScenario> all = List.of(
                new PoolScenario(workload, size, queue, architecture, ceiling, threadStart, DelayModel.REFINED));
        all = vary(all, traffic, PoolScenario::withTraffic);
        all = vary(all, threads, PoolScenario::withThreads);
        all = vary(all, queues, PoolScenario::withQueue);
        all = vary(all, architectures, PoolScenario::withArchitecture);
        all = vary(all, ceilings, PoolScenario::withCeiling);
        return vary(all, models, PoolScenario::withModel);
    }

    List<InstancePool> instancePools(List<InstancePool.Mode> modes, double waitLimit) {
        List<InstancePool> all = new ArrayList<>();
        for (double multiple : traffic) {
            for (int size : threads.isEmpty() ? List.of(InstancePool.PAPER_SIZE) : threads) {
                for (InstancePool.Mode mode : modes) {
                    models.forEach(model -> all.add(new InstancePool(mode, size, multiple, waitLimit, model)));
                }
            }
        }
        return all;
    }

    private double arrivalRate(@Nullable PoolHistory pool, boolean peak) {
        if (arrivalRate != null) {
            return arrivalRate;
        }
        double rate = pool == null ? 0 : peak ? pool.peakRate() : pool.meanRate();
        if (rate == 0) {
            throw new Failure("no task was seen to arrive at that pool: give --arrival-rate, or measure it under load"
                    + " (a live pool for longer with --watch)");
        }
        return rate;
    }

    private Delay runTime(@Nullable PoolHistory pool) {
        Delay delay = runTime != null || pool == null ? runTime : pool.runTime().orElse(null);
        if (delay == null) {
            throw new Failure("no task was seen to finish in that pool: give --run-time, or measure it under load");
        }
        return delay;
    }

    private static <V> List<PoolScenario> vary(
            List<PoolScenario> all, List<V> values, BiFunction<PoolScenario, V, PoolScenario> with) {
        return values.isEmpty()
                ? all
                : all.stream()
                        .flatMap(scenario -> values.stream().map(value -> with.apply(scenario, value)))
                        .toList();
    }
}
