package io.safca.pool;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What an application may expect of its executor however it is staffed. Each subclass is a chapter of the contract. */
@ParameterizedClass
@MethodSource("io.safca.pool.StaffingSetup#available")
abstract class ExecutorContract extends PoolFixture {
    @Parameter
    StaffingSetup setup;

    TestPool started() {
        return started(setup);
    }

    int mostRunning() {
        return setup.mostRunning(TestPool.SIZE);
    }
}
