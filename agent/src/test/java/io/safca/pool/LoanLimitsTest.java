package io.safca.pool;

import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.failure.FailureGuard;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Standing loans, budgets that pools share, and counts by architecture, on real threads. */
class LoanLimitsTest extends PoolFixture {
    private TestPool withLongQueue(StaffingSetup setup) {
        return open(new TestPool(setup, SIZE, SIZE, new LinkedBlockingQueue<>()))
                .start();
    }

    private static Gate submit(TestPool pool, int tasks) {
        Gate gate = pool.gate();
        IntStream.range(0, tasks).forEach(unused -> pool.execute(gate));
        return gate;
    }

    @ParameterizedTest
    @EnumSource(names = {"HSHA", "LF", "DTC_WHEN_FULL"})
    void aStandingLoanMakesALargerPoolOfTheSameArchitecture(StaffingSetup setup) {
        TestPool pool = withLongQueue(setup);
        pool.pool().follow(setup.plan, 100, 2);
        pool.settle();
        Gate gate = pool.hold(SIZE + 2);
        pool.execute(gate);

        assertThat(pool.pool().lifecycle().loan()).isEqualTo(2);
        assertThat(pool.getQueue()).hasSize(1);
        assertThat(pool.pool().architecture()).isEqualTo(setup.plan.atRest());
        assertThat(pool.pool().history().flips()).isZero();
        assertThat(pool.getMaximumPoolSize()).isEqualTo(SIZE);
        pool.follow(StaffingSetup.HSHA);
        gate.open();
        await().until(() -> pool.pool().lifecycle().loan() == 0);
    }

    @Test
    void aStandingLoanIsNotPaced() {
        TestPool pool = withLongQueue(StaffingSetup.HSHA);
        pool.pool().follow(StaffingSetup.HSHA.plan, 100, 3);
        pool.pool().guard().serve(FailureGuard.Duty.SLOW_START, SIZE + 3);
        pool.settle();

        pool.hold(SIZE + 3);

        assertThat(pool.pool().guard().delay(0)).isZero();
    }

    private static void share(int limit, TestPool... pools) {
        SharedBudget budget = new SharedBudget("database", limit);
        Arrays.stream(pools).forEach(pool -> budget.join(pool.pool()));
        Arrays.stream(pools).forEach(pool -> pool.pool().share(List.of(budget)));
    }

    @ParameterizedTest
    @EnumSource(names = {"ELASTIC", "DTC"})
    void whatOnePoolHasBorrowedAnotherCannotUntilItIsBack(StaffingSetup setup) {
        TestPool first = withLongQueue(StaffingSetup.ELASTIC);
        TestPool second = withLongQueue(setup);
        Gate early = first.hold(SIZE + 3);
        share(4, first, second);
        Gate late = submit(second, SIZE + 3);

        late.awaitEntered(SIZE + 1);
        assertThat(second.pool().lifecycle().loan()).isEqualTo(1);
        assertThat(second.pool().lifecycle().obstacle()).isEqualTo("domain database's budget of 4 borrowed threads");
        first.follow(StaffingSetup.HSHA);
        early.open();
        second.reviewUntil(() -> late.entered.size() == SIZE + 3);
    }

    @Test
    void poolsThatRaceForABudgetNeverExceedIt() {
        TestPool[] pools = {withLongQueue(StaffingSetup.DTC), withLongQueue(StaffingSetup.DTC)};
        share(1, pools);
        AtomicInteger borrowed = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Runnable task = () -> {
            if (WorkerState.of(Thread.currentThread()).borrowed()) {
                most.accumulateAndGet(borrowed.incrementAndGet(), Math::max);
                LockSupport.parkNanos(1);
                borrowed.decrementAndGet();
            }
        };
        Arrays.stream(pools)
                .forEach(pool ->
                        new Thread(() -> IntStream.range(0, 2000).forEach(unused -> pool.execute(task))).start());

        await().until(() -> Arrays.stream(pools).allMatch(pool -> pool.getCompletedTaskCount() == 2000));
        assertThat(most).hasValue(1);
    }

    @Test
    void aLoweredBudgetSendsBorrowedThreadsHome() {
        TestPool pool = withLongQueue(StaffingSetup.ELASTIC);
        Gate first = pool.hold(SIZE + 3);
        Gate second = submit(pool, 10);
        share(1, pool);
        first.open();

        pool.reviewUntil(() ->
                second.entered.size() >= SIZE + 1 && pool.pool().lifecycle().loan() == 1);
        assertThat(second.entered).hasSize(SIZE + 1);
    }

    @Test
    void eachTaskIsCountedUnderTheArchitectureOfItsTime() {
        TestPool pool = withLongQueue(StaffingSetup.HSHA);
        submit(pool, 7).open();
        await().until(() -> pool.pool().counts().completed() == 7);
        pool.switchTo(StaffingSetup.LF);
        submit(pool, 4).open();
        await().until(() -> pool.pool().counts().completed() == 11);

        assertThat(pool.pool().history().counts())
                .isEqualTo(
                        Map.of(Architecture.HSHA, new Counts(7, 7, 0, SIZE), Architecture.LF, new Counts(4, 4, 0, 0)));
    }
}
