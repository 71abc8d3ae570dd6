package io.safca.console.predict;

import io.safca.console.petri.Simulator;
import io.safca.console.petri.Transition;
import io.safca.console.predict.model.MeasuredNet;
import io.safca.console.text.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Measures one {@link MeasuredNet} by the method of batch means. Neighbouring tasks wait in the same queue, so an
 * interval from single tasks would be far too narrow; long batches are nearly independent. For a cold start, each batch
 * is a run of its own.
 */
public final class BatchMeans {
    public static final int BATCHES = 20;

    /** Every response time is kept, for the percentile. */
    public static final int MOST_TASKS = 10_000_000;

    private enum Meaning {
        NONE,
        ARRIVAL,
        FINISH,
        REJECTION,
        CREATION
    }

    private record Batch(double seconds, int finished, int rejected, int created, double responseSum, double p99) {}

    private final MeasuredNet experiment;
    private final Meaning[] meanings;

    /** The first {@code finished} are the response times so far. */
    private double[] responses = new double[1024];

    private int finished;

    private BatchMeans(MeasuredNet experiment) {
        this.experiment = experiment;
        meanings = new Meaning[experiment.net().transitionCount()];
        Arrays.fill(meanings, Meaning.NONE);
        mark(experiment.arrivals(), Meaning.ARRIVAL);
        mark(experiment.finishes(), Meaning.FINISH);
        mark(experiment.rejections(), Meaning.REJECTION);
        mark(experiment.creations(), Meaning.CREATION);
    }

    /** Measures about this many arrivals, or more if the net is slow to settle. */
    static Prediction run(MeasuredNet experiment, int tasks, long seed, IntConsumer percent) {
        if (experiment.warmUp() > MOST_TASKS) {
            throw new Failure("this pool would take over " + MOST_TASKS + " simulated tasks to settle: check the units"
                    + " of the arrival rate and the run time, or ask about a shorter queue");
        }
        int measured = (int) Math.min(MOST_TASKS, Math.max(tasks, 4 * experiment.warmUp()));
        return new BatchMeans(experiment).measure(measured / BATCHES, seed, percent);
    }

    private Prediction measure(int arrivals, long seed, IntConsumer percent) {
        UniformRandomProvider random = new SplittableRandom(seed)::nextLong;
        Simulator simulator = new Simulator(experiment.net(), random);
        advance(simulator, experiment.warmUp());
        finished = 0;
        List<Batch> batches = new ArrayList<>();
        while (batches.size() < BATCHES) {
            percent.accept(100 * batches.size() / BATCHES);
            Batch batch =
                    advance(experiment.warmUp() == 0 ? new Simulator(experiment.net(), random) : simulator, arrivals);
            if (batch.finished() == 0) {
                throw new Failure("no task finished during " + arrivals
                        + " arrivals: check the units of the arrival rate and the run time, or raise --tasks");
            }
            batches.add(batch);
        }
        Estimate rejected = ratio(batches, Batch::rejected, batch -> batch.finished() + batch.rejected());
        // Seeing no rejection does not show that there are none: the rule of three bounds their share.
        double unseen = experiment.rejections().isEmpty() ? 0 : 3.0 / (arrivals * BATCHES);
        return new Prediction(
                ratio(batches, Batch::responseSum, Batch::finished),
                Estimate.of(p99(0), batches.stream().mapToDouble(Batch::p99).toArray()),
                new Estimate(rejected.value(), rejected.low(), Math.min(1, Math.max(rejected.high(), unseen))),
                ratio(batches, Batch::finished, Batch::seconds),
                ratio(batches, Batch::created, Batch::seconds),
                ratio(batches, Batch::created, batch -> 1),
                arrivals * BATCHES);
    }

    private Batch advance(Simulator simulator, long arrivals) {
        double start = simulator.now();
        int first = finished;
        int rejected = 0;
        int created = 0;
        double sum = 0;
        for (long left = arrivals; left > 0; ) {
            switch (meanings[simulator.step().index()]) {
                case ARRIVAL -> left--;
                case FINISH -> {
                    keep(simulator.age());
                    sum += simulator.age();
                }
                case REJECTION -> rejected++;
                case CREATION -> created++;
                case NONE -> {}
            }
        }
        return new Batch((simulator.now() - start) / 1000, finished - first, rejected, created, sum, p99(first));
    }

    private void keep(double response) {
        if (finished == responses.length) {
            responses = Arrays.copyOf(responses, finished + finished / 2);
        }
        responses[finished++] = response;
    }

    /** Of the response times from this one on. */
    private double p99(int first) {
        if (first == finished) {
            return 0;
        }
        Arrays.sort(responses, first, finished);
        return responses[first + (int) Math.ceil(0.99 * (finished - first)) - 1];
    }

    private void mark(List<Transition> transitions, Meaning meaning) {
        transitions.forEach(transition -> meanings[transition.index()] = meaning);
    }

    private static Estimate ratio(List<Batch> batches, ToDoubleFunction<Batch> above, ToDoubleFunction<Batch> below) {
        double whole = batches.stream().mapToDouble(above).sum()
                / batches.stream().mapToDouble(below).sum();
        double typical = batches.stream().mapToDouble(below).average().orElseThrow();
        // The ratio estimator's residuals: unlike each batch's own ratio, they exist for a batch that took no time.
        return Estimate.of(
                whole,
                batches.stream()
                        .mapToDouble(batch ->
                                whole + (above.applyAsDouble(batch) - whole * below.applyAsDouble(batch)) / typical)
                        .toArray());
    }
}
