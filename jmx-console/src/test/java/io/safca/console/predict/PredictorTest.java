package io.safca.console.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.safca.console.predict.model.Delay;
import io.safca.console.predict.model.DelayModel;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.predict.model.Workload;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pool's net against the closed forms of queueing theory. */
class PredictorTest {
    private static final ProgressLine SILENT = new ProgressLine(line -> {}, () -> 0);
    private static final Predictor PREDICTOR = new Predictor(1, OptionalInt.empty(), SILENT);

    /** The M/M/c/K queue with a run time of 1 s. */
    private record Exact(double meanMillis, double rejected) {
        static Exact of(double rate, int threads, int queue) {
            double term = 1;
            double sum = 1;
            double tasks = 0;
            for (int n = 1; n <= threads + queue; n++) {
                term *= rate / Math.min(n, threads);
                sum += term;
                tasks += n * term;
            }
            return new Exact(1000 * tasks / (sum - term) / rate, term / sum);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.9, 1, 4", "4, 4, 6", "10, 10, 0", "70, 60, 50", "200, 60, 50"})
    void itAgreesWithMMcK(double rate, int threads, int queue) {
        Exact exact = Exact.of(rate, threads, queue);

        Prediction found = predict(pool(rate, "exp:1s", threads, queue));

        assertThat(found.meanResponse().value()).isCloseTo(exact.meanMillis(), withinPercentage(2));
        assertThat(found.rejectedRatio().value()).isCloseTo(exact.rejected(), withinPercentage(2));
        assertThat(found.throughput().value()).isCloseTo(rate * (1 - exact.rejected()), withinPercentage(2));
    }

    @Test
    void theP99IsThatOfMM1() {
        assertThat(predict(pool(0.5, "exp:1s", 1, PoolScenario.UNBOUNDED))
                        .p99Response()
                        .value())
                .isCloseTo(2000 * Math.log(100), withinPercentage(2));
    }

    /** Each shape of fit has the right two moments, or Pollaczek and Khinchine's mean would differ. */
    @ParameterizedTest
    @CsvSource({"const:1s, 0", "1s:200ms, 0.04", "1s:500ms, 0.25", "1s:2s, 4"})
    void theRefinedModelFollowsTheDeviation(String runTime, double variability) {
        assertThat(predict(pool(0.4, runTime, 1, PoolScenario.UNBOUNDED))
                        .meanResponse()
                        .value())
                .isCloseTo(1000 * (1 + 0.4 * (1 + variability) / (2 * 0.6)), withinPercentage(2));
    }

    @Test
    void theBaseModelIgnoresIt() {
        assertThat(predict(pool(0.4, "1s:2s", 1, PoolScenario.UNBOUNDED).withModel(DelayModel.BASE))
                        .meanResponse()
                        .value())
                .isCloseTo(1000 / 0.6, withinPercentage(2));
    }

    @Test
    void aboutNineteenIntervalsInTwentyHoldTheTruth() {
        double truth = Exact.of(4, 4, 6).meanMillis();

        long held = LongStream.range(0, 100)
                .mapToObj(seed -> new Predictor(seed, OptionalInt.of(10_000), SILENT)
                        .predict(pool(4, "exp:1s", 4, 6))
                        .prediction()
                        .meanResponse())
                .filter(mean -> mean.low() <= truth && truth <= mean.high())
                .count();

        assertThat(held).isBetween(89L, 99L);
    }

    @ParameterizedTest
    @CsvSource({"ELASTIC", "DTC"})
    void aPoolThatBorrowsIsAsLargeAsItsCeiling(Architecture architecture) {
        Prediction found =
                predict(pool(16, "exp:1s", 4, 5).withArchitecture(architecture).withCeiling(Ceiling.parse("3x")));

        assertThat(found.meanResponse().value()).isCloseTo(Exact.of(16, 12, 5).meanMillis(), withinPercentage(2));
        assertThat(found.rejectedRatio().value()).isCloseTo(Exact.of(16, 12, 5).rejected(), withinPercentage(2));
    }

    @Test
    void dtcCreatesAThreadPerTaskAndElasticKeepsItsOwnForASecond() {
        PoolScenario scenario = pool(50, "exp:1s", 20, 5);

        assertThat(predict(scenario.withArchitecture(Architecture.DTC))
                        .createdPerSecond()
                        .value())
                .isCloseTo(50, withinPercentage(2));
        assertThat(predict(scenario.withArchitecture(Architecture.ELASTIC))
                        .createdPerSecond()
                        .value())
                .isBetween(1.0, 10.0);
    }

    @Test
    void theSmallestSizeIsTheOneThatErlangGives() {
        // With no queue, 17 threads reject 1.3% of this load and 18 reject 0.7%.
        ScenarioResult answer = PREDICTOR.smallest(pool(10, "exp:1s", 1, 0), new SizingGoal(5000, 0.01));

        assertThat(answer.scenario().threads()).isEqualTo(18);
    }

    @Test
    void theSmallestSizeMeetsTheP99() {
        // One thread has a p99 of 9.2 s; with two it is below 5 s.
        PoolScenario scenario = pool(0.5, "exp:1s", 1, PoolScenario.UNBOUNDED);

        assertThat(PREDICTOR
                        .smallest(scenario, new SizingGoal(10_000, 0))
                        .scenario()
                        .threads())
                .isEqualTo(1);
        assertThat(PREDICTOR
                        .smallest(scenario, new SizingGoal(8_000, 0))
                        .scenario()
                        .threads())
                .isEqualTo(2);
        SizingGoal belowTheRunTime = new SizingGoal(4_000, 0);
        assertThat(PREDICTOR.smallest(scenario, belowTheRunTime).meets(belowTheRunTime))
                .isFalse();
    }

    @Test
    void aLongQueueUnderOverloadIsFull() {
        Prediction found = predict(pool(12, "exp:1s", 10, 50_000));

        assertThat(found.meanResponse().value()).isCloseTo(5_001_000, withinPercentage(2));
    }

    @Test
    void progressStartsAfterTwoSecondsAndComesOnceASecond() {
        List<String> lines = new ArrayList<>();
        AtomicLong clock = new AtomicLong();
        ProgressLine progress = new ProgressLine(lines::add, () -> clock.getAndAdd(200_000_000));
        progress.begin("Question", 2, 3);

        new Predictor(1, OptionalInt.of(10_000), progress).predict(pool(1, "exp:1s", 4, 0));

        assertThat(lines).hasSize(3).startsWith("Question 2 of 3: simulating a size of 4, 45%");
    }

    private static PoolScenario pool(double rate, String runTime, int threads, int queue) {
        Workload workload = new Workload(rate, 1, Delay.parse(runTime));
        return new PoolScenario(workload, threads, queue, Architecture.HSHA, Ceiling.DEFAULT, 0.1, DelayModel.REFINED);
    }

    private static Prediction predict(PoolScenario scenario) {
        return PREDICTOR.predict(scenario).prediction();
    }
}
