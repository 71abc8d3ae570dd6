package io.safca.demo.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class BackEndTest {
    @Test
    void burstyTimesHaveTheMeanAndTheDeviationAskedFor() {
        var backEnd = new BackEnd(Duration.ofMillis(20), Duration.ofMillis(40));

        double[] millis = DoubleStream.generate(() -> backEnd.nextNanos() / 1e6)
                .limit(1_000_000)
                .toArray();

        double mean = Arrays.stream(millis).average().orElseThrow();
        double variance = Arrays.stream(millis)
                .map(x -> (x - mean) * (x - mean))
                .average()
                .orElseThrow();
        assertThat(mean).isCloseTo(20, withinPercentage(1));
        assertThat(Math.sqrt(variance)).isCloseTo(40, withinPercentage(5));
    }
}
