package io.safca.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.limit.Budget;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Ends a test's pools, and checks that every loan has come back. */
@Timeout(60)
abstract class PoolFixture {
    static final Runnable NOTHING = () -> {};

    final Budget budget = WovenJvm.POOLS.budget();
    private final List<TestPool> pools = new ArrayList<>();

    TestPool open(TestPool pool) {
        pools.add(pool);
        return pool;
    }

    TestPool started(StaffingSetup setup) {
        return open(new TestPool(setup)).start();
    }

    @AfterEach
    void finishPools() {
        budget.restrict(budget.configured(), "");
        pools.forEach(TestPool::finish);
        WovenJvm.await().untilAsserted(() -> assertThat(budget.drawn()).isZero());
    }
}
