package io.safca.benchmarks.scoreboard.workload;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThrashingTest {
    private final Thrashing downstream = new Thrashing(new RunClock(), 16, 1000, 2000);

    @Test
    void slowsWithTheSquareOfConcurrencyPastTheKnee() {
        assertThat(downstream.end(1000, 10, 8)).isEqualTo(1010);
        assertThat(downstream.end(1000, 10, 16)).isEqualTo(1010);
        assertThat(downstream.end(1000, 10, 48)).isEqualTo(1090);
    }

    @Test
    void slowsNothingOutsideTheBottlenecksTime() {
        assertThat(downstream.end(999, 10, 1600)).isEqualTo(1009);
        assertThat(downstream.end(1500, 10, 1600)).isEqualTo(2010);
        assertThat(downstream.end(2500, 10, 1600)).isEqualTo(2510);
    }
}
