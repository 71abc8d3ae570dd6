package io.safca.benchmarks.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.safca.testkit.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ForecastTest {
    @Test
    void itReadsTheFiguresAndNotTheirIntervals() throws IOException {
        assertThat(Forecast.of(new Outcome(0, """
                        {"confidence95": {"meanResponseMillis": [1, 2]},
                         "meanResponseMillis": 21.5, "p99ResponseMillis": 180.0, "rejectedRatio": 2.5E-1}""", "Simulating ..."))).isEqualTo(new Forecast(21.5, 180, 25));
    }

    @Test
    void aRefusalIsPassedOn() {
        assertThatIOException()
                .isThrownBy(() -> Forecast.of(new Outcome(2, "", "safca: check the units")))
                .withMessageContaining("check the units");
    }
}
