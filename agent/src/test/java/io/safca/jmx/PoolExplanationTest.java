package io.safca.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.protocol.settings.Architecture;
import io.safca.reconfig.ReconfigFixture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolExplanationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            policy=auto    | 0 | lend threads once tasks wait, if more would help
            policy=safca-a | 0 | lend threads once it finds a need
            policy=manual  | 0 | lend no thread
            ceiling=1x     | 0 | lend no thread
            ceiling=8x     | 4 | lend up to 4 threads to tasks that wait, and more if those help
            ceiling=2x     | 4 | lend up to 4 threads to tasks that wait
            """)
    void itNamesALimitToALoanOnlyWhereThereIsOne(String options, int credit, String intent) {
        ReconfigFixture fixture = new ReconfigFixture(options);
        Pool pool = fixture.pools.open("orders");
        Plan plan = credit == 0 ? Plan.HSHA : new Plan(Architecture.ELASTIC, credit, new Plan.Trigger.Backlog(0));

        assertThat(PoolExplanation.intent(plan, pool, fixture.effective(pool))).isEqualTo(intent);
    }
}
