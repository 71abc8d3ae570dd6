package io.safca.console.cli.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.testkit.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code predict} command, from flags. */
class PredictCommandTest {
    private static final String POOL = "--arrival-rate 50 --run-time exp:1s --tasks 20000 ";

    @Test
    void theThesisPoolHasItsExactResponseTime() {
        JsonObject json = json("--arrival-rate 50 --run-time exp:1s --threads 60 --queue 50")
                .getAsJsonObject();

        assertThat(json.get("meanResponseMillis").getAsDouble()).isCloseTo(1011.6, withinPercentage(2));
        assertThat(json.get("rejectedRatio").getAsDouble()).isLessThan(0.0001);
        JsonArray interval = json.getAsJsonObject("confidence95").getAsJsonArray("meanResponseMillis");
        assertThat(1011.6)
                .isBetween(interval.get(0).getAsDouble(), interval.get(1).getAsDouble());
    }

    @Test
    void aSweepAnswersEachCombinationAsIfAskedAlone() {
        JsonArray sweep = json(POOL + "--threads 60 --queue 50 --traffic 1,3x --architecture HS/HA,elastic")
                .getAsJsonArray();

        assertThat(sweep.asList()).hasSize(4);
        assertThat(sweep.get(2))
                .isEqualTo(json(POOL + "--threads 60 --queue 50 --traffic 3"))
                .isNotEqualTo(json(POOL + "--threads 60 --queue 50 --traffic 3 --seed 2"));
        assertThat(sweep.get(2).getAsJsonObject().get("rejectedRatio").getAsDouble())
                .isCloseTo(0.6, withinPercentage(3));
        assertThat(sweep.get(3).getAsJsonObject().get("rejectedRatio").getAsDouble())
                .isZero();
    }

    @Test
    void overloadWithAnUnboundedQueueIsSaidAndNotSimulated() {
        assertThat(predict(POOL + "--threads 40").out())
                .contains("Overloaded: 50.0 tasks arrive a second, and 40 threads can finish 40.0");
        JsonObject json = json(POOL + "--threads 50").getAsJsonObject();
        assertThat(json.get("steady").getAsBoolean()).isFalse();
        assertThat(json.get("meanResponseMillis").isJsonNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --arrival-rate 0.5 --run-time exp:1s --p99 8s --tasks 20000   | rejected is 2.
            --arrival-rate 0.5 --run-time exp:1s --p99 2s --tasks 20000   | No size
            --arrival-rate 5 --run-time const:1s --p99 1s --tasks 20000   | The smallest size
            --arrival-rate 5 --run-time 1s:2s --threads 9 --queue 7 --dot | arrowhead=odot, label=7
            --arrival-rate 5 --run-time exp:1s --threads 5 --queue 900 --tasks 20000 | far outside their intervals
            --arrival-rate 1400 --run-time exp:1s --threads 200 --architecture dtc --tasks 60000 | default budget
            --instance-pool strict --dot                                  | timeout
            --instance-pool strict,non-strict --tasks 10000               | non-strict  refined
            """)
    void itAnswers(String line, String answer) {
        assertThat(predict(line).out()).contains(answer);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --threads 4                                            | give --arrival-rate and --run-time
            --arrival-rate NaN                                     | 'NaN' is not a number
            --arrival-rate 0                                       | '0' is not a number from
            --run-time 1s                                          | write exp:1s, const:1s
            --run-time exp:0s                                      | a mean above zero
            --run-time exp:5                                       | '5' is not a time
            --threads 0                                            | whole number from 1
            --queue=-1                                             | unbounded
            --architecture fast                                    | is not one of hsha, dtc
            --ceiling 0x                                           | or a multiple of the pool's size such as 8x
            --model best                                           | [base, refined]
            --p99 1s --threads 4                                   | leave out --threads
            --p99 1s --max-rejected 1                              | is not a number from 0
            --peak                                                 | needs a recording
            --instance-pool strict --queue 5                       | does not take --queue
            --arrival-rate 1 --run-time exp:1s --threads 2,3 --dot | draws one net
            """)
    void wrongUsageNamesItsCause(String line, String cause) {
        Outcome outcome = predict(line);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(cause);
    }

    @Test
    void aLoadBeyondSimulationIsRefused() {
        Outcome outcome = predict("--arrival-rate 1000000 --run-time exp:1h --threads 4 --queue 4");

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).contains("check the units");
    }

    private static JsonElement json(String line) {
        return JsonParser.parseString(predict(line + " --json").out());
    }

    private static Outcome predict(String line) {
        return InProcess.run(("predict " + line).split(" +", -1));
    }
}
