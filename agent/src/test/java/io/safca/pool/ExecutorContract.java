package io.safca.pool;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What an application may expect of its executor however it is staffed. Each subclass is a chapter of the contract. */
@ParameterizedClass
@EnumSource(Setup.class)
abstract class ExecutorContract extends PoolFixture {
    @Parameter
    Setup setup;

    TestPool started() {
        return started(setup);
    }

    int mostRunning() {
        return setup.mostRunning(TestPool.SIZE);
    }
}
