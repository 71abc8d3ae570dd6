package io.safca.policy.burst;

import static io.safca.policy.SampleSequence.INTERVAL;
import static io.safca.protocol.settings.Threshold.RATE_RISE;
import static io.safca.protocol.settings.Threshold.RESPONSE_RISE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.policy.SampleSequence;
import io.safca.protocol.settings.Thresholds;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load is one RATE:RESPONSE for each interval. A letter says what the pool has after each: HSHA or DTC. */
class BurstPolicyTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a burst and its end          | 50:100 50:100 200:140 200:100 50:100       | H H D D H
            a second burst               | 50:100 200:140 50:100 200:140 50:100       | H D H D H
            the rate alone               | 50:100 200:100 200:100                     | H H H
            the response alone           | 50:100 50:300 50:900                       | H H H
            a response rise of just y    | 50:100 200:120                             | H H
            the response is one late     | 50:100 200:110 200:125                     | H H D
            the response is two late     | 50:100 200:100 200:100 200:140             | H H H H
            a spike that has passed      | 50:100 200:100 50:140                      | H H H
            no history                   | 200:140 200:140                            | H H
            no response to compare with  | 50:0 200:140                               | H H
            a dip in mid-burst           | 50:100 200:140 120:100 200:100 55:100      | H D D D H
            a burst that ebbs            | 50:100 200:140 65:100 65:100 65:100 55:100 | H D D D D H
            a burst that ends in silence | 50:100 200:140 0:0 50:100 50:140           | H D H H H
            silence is not the calm rate | 50:100 0:0 50:140                          | H H H
            a burst out of silence       | 50:100 0:0 200:140 50:100                  | H H D H
            """)
    void bothPolicies(String name, String load, String expected) {
        assertThat(play(safcaA(Thresholds.DEFAULT), load)).as("SAFCA-A").isEqualTo(expected);
        assertThat(play(safcaB(), load)).as("SAFCA-B").isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a rate rise of just x        | 50:100 60:140                 | H H     | H D
            a slow climb                 | 50:100 58:100 67:100 78:140   | H H H H | H H H D
            a rise within the usual      | 80:100 20:100 60:140          | H H D   | H H H
            a spike that has nearly gone | 50:100 200:100 55:140         | H H H   | H H D
            """)
    void theyDifferInWhatARiseIs(String name, String load, String underA, String underB) {
        assertThat(play(safcaA(Thresholds.DEFAULT), load)).as("SAFCA-A").isEqualTo(underA);
        assertThat(play(safcaB(), load)).as("SAFCA-B").isEqualTo(underB);
    }

    @Test
    void theThresholdsAreThePoolsOwn() {
        Thresholds strict = Thresholds.DEFAULT.with(RATE_RISE, 150).with(RESPONSE_RISE, 50);

        assertThat(play(safcaA(strict), "50:100 120:200")).isEqualTo("H H");
        assertThat(play(safcaA(strict), "50:100 200:140")).isEqualTo("H H");
        assertThat(play(safcaA(strict), "50:100 200:160 70:100")).isEqualTo("H D H");
    }

    @Test
    void samplesAddUpToAnIntervalAndOnlyASwitchHasAReason() {
        SampleSequence pool = safcaA(Thresholds.DEFAULT);
        play(pool, "50:100");

        Decision early = pool.arrive(150).complete(10, 500).after(0.75);
        Decision leaving = pool.arrive(50).complete(30, 100).after(0.25);
        Decision staying = pool.arrive(200).after(1);
        Decision returning = pool.arrive(45).after(1);

        assertThat(early).isEqualTo(new Decision(Plan.HSHA, null, INTERVAL / 4));
        assertThat(leaving.reason())
                .isEqualTo("arrivals rose from 50/s to 200/s, and the mean response from 100 ms to 200 ms");
        assertThat(staying.reason()).isNull();
        assertThat(returning.reason()).isEqualTo("arrivals fell to 45/s; they were 50/s before the burst");
    }

    @Test
    void theSampleThatEndsAnIdleSpellSetsNoRate() {
        SampleSequence pool = safcaA(Thresholds.DEFAULT);
        play(pool, "50:100");

        pool.arrive(5).after(600);

        assertThat(play(pool, "50:140 50:140")).isEqualTo("H H");
    }

    private static SampleSequence safcaA(Thresholds thresholds) {
        return new SampleSequence(
                new BurstPolicy(INTERVAL, new RateTest.Change(thresholds.share(RATE_RISE)), thresholds));
    }

    private static SampleSequence safcaB() {
        return new SampleSequence(new BurstPolicy(INTERVAL, new RateTest.Deviation(), Thresholds.DEFAULT));
    }

    private static String play(SampleSequence pool, String load) {
        var letters = new StringJoiner(" ");
        for (String interval : load.split(" ", -1)) {
            String[] figures = interval.split(":", 2);
            int rate = Integer.parseInt(figures[0]);
            int response = Integer.parseInt(figures[1]);
            if (response > 0) {
                pool.complete(rate, response);
            }
            letters.add(pool.arrive(rate).after(1).plan().architecture().name().substring(0, 1));
        }
        return letters.toString();
    }
}
