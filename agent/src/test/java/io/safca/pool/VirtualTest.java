package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.model.Plan;
import io.safca.protocol.settings.Architecture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;

class VirtualTest extends PoolFixture {
    @Test
    @EnabledOnJre(JRE.JAVA_17)
    void anOlderJdkRefusesItByName() {
        assertThatThrownBy(() -> Architecture.parse("virtual"))
                .hasMessage(
                        "architecture VIRTUAL is refused: virtual threads need JDK 21 or newer, and this is JDK 17");
        assertThat(started(StaffingSetup.HSHA).pool().shape().objectionTo(Architecture.VIRTUAL))
                .contains("JDK 21");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aPoolMovesOntoVirtualThreadsAndBack() throws Exception {
        TestPool executor = started(StaffingSetup.HSHA);
        Pool pool = executor.pool();
        pool.follow(Plan.of(Architecture.VIRTUAL), 100, 0);
        executor.settle();

        Thread first = executor.submit(Thread::currentThread).get();
        Gate gate = executor.hold(50);

        assertThat(Thread.class.getMethod("isVirtual").invoke(first)).isEqualTo(true);
        assertThat(first.getName()).startsWith(pool.name() + "-virtual-");
        assertThat(first.getContextClassLoader())
                .isSameAs(executor.threads.element().getContextClassLoader());
        assertThat(executor.getActiveCount()).isEqualTo(50);
        assertThat(executor.threads).as("from the factory").hasSize(TestPool.SIZE);
        assertThat(budget.drawn()).as("platform threads lent").isZero();

        executor.switchTo(StaffingSetup.HSHA);
        gate.open();
        await().until(() -> !budget.anyLoan());
        assertThat(executor.threads)
                .contains(executor.submit(Thread::currentThread).get());
    }
}
