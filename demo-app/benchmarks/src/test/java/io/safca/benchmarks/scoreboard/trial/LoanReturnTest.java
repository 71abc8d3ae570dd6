package io.safca.benchmarks.scoreboard.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LoanReturnTest {
    @Test
    void countsFromTheFallToTheFirstMomentWithNoLoan() {
        assertThat(LoanReturn.of(List.of(0, 0, 9, 9, 3, 0, 0, 2, 0), 150_000_000))
                .isEqualTo(new LoanReturn(350.0, 0.25));
    }

    @Test
    void aLoanThatStaysHasNoReturnTime() {
        assertThat(LoanReturn.of(List.of(0, 9, 1, 1), 100_000_000)).isEqualTo(new LoanReturn(null, 1));
    }
}
