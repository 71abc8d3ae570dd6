package io.safca.pool;

import static io.safca.pool.TestPool.HEADROOM;
import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Plan;
import io.safca.protocol.settings.Architecture;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A fault in the agent's own code costs the application nothing but the loan. */
class FaultTest extends PoolFixture {
    enum Place {
        TURN,
        SOURCE,
        QUEUED,
        OVERFLOW,
        LOAN_OPENED
    }

    private final Error planted = new StackOverflowError("planted");

    /** A real architecture, which throws at one place. */
    private final class Faulty extends Staffing {
        private final Staffing real;
        private final Place place;

        Faulty(Pool pool, Place place) {
            super(pool, pool.shape(), HEADROOM);
            this.real = pool.staffing();
            this.place = place;
        }

        private void pass(Place here) {
            if (here == place) {
                throw planted;
            }
        }

        @Override
        protected Architecture architecture() {
            return real.architecture();
        }

        @Override
        protected Turn turn(WorkerState state) {
            pass(Place.TURN);
            return real.turn(state);
        }

        @Override
        protected Source source(int ready) {
            pass(Place.SOURCE);
            return place == Place.LOAN_OPENED
                    ? null
                    : real.source(ready); // So that the loan opens with a task in hand.
        }

        @Override
        protected void queued() {
            pass(Place.QUEUED);
            super.queued();
        }

        @Override
        protected Overflow overflow(BlockingQueue<Runnable> queue, Runnable task) {
            pass(Place.OVERFLOW);
            return super.overflow(queue, task);
        }

        @Override
        protected void lent(int before) {
            pass(Place.LOAN_OPENED);
        }
    }

    private void plant(Pool pool, Place place) throws ReflectiveOperationException {
        Field staffing = Pool.class.getDeclaredField("staffing");
        staffing.setAccessible(true);
        staffing.set(pool, new Faulty(pool, place));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void everyTaskRunsOnceOrIsRejectedAndThePoolReturnsToHsha(Place place) throws ReflectiveOperationException {
        for (StaffingSetup setup : List.of(StaffingSetup.DTC, StaffingSetup.LF_WITH_TWO_STUCK, StaffingSetup.ELASTIC)) {
            TestPool pool = started(setup);
            plant(pool.pool(), place);
            Gate gate = pool.gate();
            AtomicInteger accepted = new AtomicInteger();

            for (int i = 0; i < 20; i++) {
                try {
                    pool.execute(gate);
                    accepted.incrementAndGet();
                } catch (RejectedExecutionException e) {
                    // As the application configured.
                }
            }
            gate.open();

            await().until(() -> pool.pool().plan().equals(Plan.HSHA)
                    && pool.pool().lifecycle().loan() == 0
                    && pool.getCompletedTaskCount() >= accepted.get());
            assertThat(pool.pool().takeFault()).isSameAs(planted);
            pool.settle();
            pool.hold(SIZE);
            pool.pool().takeFault(); // A second thread may have met the same fault.
            pool.finish();
            assertThat(gate.entered).hasSize(accepted.get());
        }
    }

    @Test
    void aPoolFollowsNoPlanUntilItsFaultHasBeenTaken() {
        TestPool pool = started(StaffingSetup.DTC);
        pool.pool().fault(planted);

        pool.follow(StaffingSetup.ELASTIC);
        assertThat(pool.pool().architecture()).isEqualTo(Architecture.HSHA);

        assertThat(pool.pool().takeFault()).isSameAs(planted);
        pool.follow(StaffingSetup.ELASTIC);
        assertThat(pool.pool().architecture()).isEqualTo(Architecture.ELASTIC);
    }
}
