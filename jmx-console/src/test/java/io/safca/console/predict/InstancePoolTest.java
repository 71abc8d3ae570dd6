package io.safca.console.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.safca.console.predict.model.DelayFit;
import io.safca.console.predict.model.DelayModel;
import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.InstancePool.Mode;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The paper's own figures and model. */
class InstancePoolTest {
    /** Its rates are per microsecond, and it rounds to four places. */
    @ParameterizedTest
    @CsvSource({
        "GENERATE_REQUEST, 0.0951, 0.0001",
        "LOG,              0.0323, 0.0008",
        "CREATE,           0.2660, 0.0014",
        "GET_POOLED,       0.1786, 0.0884",
        "INVOKE_NEXT,      0.0059, 0.0004",
        "CLEAR,            0.0302, 0.0007",
        "PUT,              0.0055, 0.0018"
    })
    void theFitsAreThoseOfThePapersTable(InstancePool.Step step, double r1, double rate) {
        DelayFit fit = DelayModel.REFINED.fit(step.delay());

        assertThat(fit.r1()).isCloseTo(r1, within(0.00005));
        assertThat(fit.rate() / 1000).isCloseTo(rate, within(0.00005));
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void aRequestTakesTheSumOfItsStepsAndOnlyTheRefinedModelSeesClumps(Mode mode) {
        Prediction base = run(mode, 100, DelayModel.BASE);
        Prediction refined = run(mode, 100, DelayModel.REFINED);

        double steps = (41.37 + 2.02 + 16.24 + 45.16 + 3.14) / 1000;
        assertThat(base.meanResponse().value()).isCloseTo(steps, withinPercentage(2));
        assertThat(refined.meanResponse().value()).isCloseTo(steps, withinPercentage(6));
        assertThat(refined.rejectedRatio().value()).isZero();
        assertThat(refined.createdPerBatch().low())
                .isGreaterThan(3 * base.createdPerBatch().high());
    }

    @Test
    void aSmallStrictPoolTimesRequestsOutWhereANonStrictOneCreatesMore() {
        Prediction strict = run(Mode.STRICT, 2, DelayModel.REFINED);
        Prediction nonStrict = run(Mode.NON_STRICT, 2, DelayModel.REFINED);

        assertThat(strict.createdPerBatch().value()).isEqualTo(2);
        assertThat(strict.rejectedRatio().low()).isPositive();
        assertThat(nonStrict.createdPerBatch().value()).isGreaterThan(100);
        assertThat(nonStrict.rejectedRatio().high()).isZero();
    }

    private static Prediction run(Mode mode, int size, DelayModel model) {
        return new Predictor(1, OptionalInt.of(100_000), new ProgressLine(line -> {}, () -> 0))
                .predict(new InstancePool(mode, size, 1, 1, model));
    }
}
