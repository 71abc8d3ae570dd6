package io.safca.pool;

import static io.safca.pool.ServerPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.model.Plan;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Kind;
import java.util.List;
import java.util.Random;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What a server may expect of its request pool, whichever family that is of. */
@ParameterizedClass
@EnumSource(ServerPool.Family.class)
@Timeout(60)
class ServerContractTest {
    private static final int CEILING = SIZE + 3;

    @Parameter
    ServerPool.Family family;

    private final Gate gate = new Gate();
    private final AtomicLong clock = new AtomicLong();
    private ServerPool server;
    private Pool pool;

    @BeforeEach
    void start() {
        server = family.start();
        server.executor().execute(() -> {});
        pool = WovenJvm.POOLS.of(server.executor());
        await().until(() -> pool.counts().completed() == 1);
    }

    @AfterEach
    void nothingIsLeftAfterTheStop() {
        gate.open();
        await().until(pool.adapter()::queueIsEmpty);
        server.stop().run();
        await().untilAsserted(() -> {
            assertThat(pool.ended()).isTrue();
            assertThat(pool.workers()).isEmpty();
            assertThat(List.of(
                            pool.lifecycle().loan(),
                            pool.lifecycle().residents(),
                            pool.workerCounts().ready(),
                            pool.workerCounts().onDuty()))
                    .containsOnly(0);
            assertThat(WovenJvm.POOLS.budget().anyLoan()).isFalse();
        });
        assertThat(pool.takeFault()).isNull();
        assertThat(WovenJvm.WARNINGS).isEmpty();
    }

    private void submit(int tasks) {
        IntStream.range(0, tasks).forEach(unused -> server.executor().execute(gate));
    }

    private void follow(Architecture architecture) {
        pool.follow(Plan.of(architecture), CEILING, 0);
    }

    private void reviewUntil(BooleanSupplier state) {
        await().until(() -> {
            pool.review().run(clock.addAndGet(Nanos.SECOND));
            return state.getAsBoolean();
        });
    }

    private List<Architecture> supported() {
        return Stream.of(Architecture.values())
                .filter(each -> pool.shape().objectionTo(each) == null)
                .toList();
    }

    @Test
    void itIsAnOrdinaryPoolWithALastingName() {
        assertThat(pool.shape().kind()).isEqualTo(Kind.ORDINARY);
        assertThat(pool.shape().size()).isEqualTo(SIZE);
        assertThat(pool.name().stem())
                .isEqualTo(
                        switch (family) {
                            case TOMCAT -> "http-exec";
                            case JETTY -> "qtp";
                            case JBOSS -> "XNIO-1-task";
                        });
    }

    @Test
    void itRefusesWhatItDoesNotSupport() {
        if (family == ServerPool.Family.TOMCAT) {
            assertThat(supported())
                    .contains(Architecture.HSHA, Architecture.DTC, Architecture.LF, Architecture.ELASTIC);
        } else {
            assertThat(supported()).containsExactly(Architecture.HSHA, Architecture.ELASTIC);
            assertThat(pool.shape().objectionTo(Architecture.DTC)).contains("only HSHA and ELASTIC");
        }
    }

    @Test
    void aHungPoolServesItsQueueWithBorrowedThreadsUpToTheCeiling() {
        for (int i = 1; i <= SIZE; i++) {
            submit(1);
            gate.awaitEntered(i);
        }
        submit(5);
        assertThat(pool.adapter().queueLength()).isEqualTo(5);

        follow(Architecture.ELASTIC);

        gate.awaitEntered(CEILING);
        assertThat(pool.adapter().queueLength()).isEqualTo(2);
        assertThat(pool.meter().sampledBacklog()).isEqualTo(2);
        assertThat(pool.lifecycle().loan()).isEqualTo(3);
        assertThat(server.threads().getAsInt()).isEqualTo(CEILING);
        assertThat(server.maximum().getAsInt()).isEqualTo(SIZE);
    }

    @Test
    void idleLoansGoBackWithNoFurtherTask() {
        follow(Architecture.ELASTIC);
        submit(CEILING);
        gate.awaitEntered(CEILING);
        gate.open();

        reviewUntil(() -> pool.lifecycle().loan() == 0 && server.threads().getAsInt() <= SIZE);

        assertThat(pool.counts()).isEqualTo(new Counts(CEILING + 1, CEILING + 1, 0, CEILING));
    }

    @Test
    void aRecalledLoanTakesNoFurtherTaskFromABacklog() {
        Gate first = new Gate();
        follow(Architecture.ELASTIC);
        IntStream.range(0, CEILING).forEach(unused -> server.executor().execute(first));
        first.awaitEntered(CEILING);
        submit(20);

        follow(Architecture.HSHA);
        first.open();

        gate.awaitEntered(SIZE);
        await().until(() -> pool.lifecycle().loan() == 0 && server.threads().getAsInt() == SIZE);
        assertThat(pool.adapter().queueLength()).isEqualTo(20 - SIZE);
    }

    @Test
    void aTaskAfterTheStopIsRejectedAsEver() {
        follow(Architecture.ELASTIC);
        server.stop().run();

        assertThatThrownBy(() -> submit(1)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void everyTaskRunsOnceThroughRandomSwitches() throws InterruptedException {
        int each = 4_000;
        AtomicIntegerArray runs = new AtomicIntegerArray(3 * each);
        List<Thread> submitters = IntStream.range(0, 3)
                .mapToObj(n -> new Thread(() -> IntStream.range(n * each, (n + 1) * each)
                        .forEach(task -> {
                            server.executor().execute(() -> runs.incrementAndGet(task));
                            LockSupport.parkNanos(task % 16 == 0 ? 200_000 : 0);
                        })))
                .toList();
        List<Plan> plans = Stream.concat(
                        supported().stream().map(Plan::of),
                        Stream.of(StaffingSetup.ELASTIC_ON_BACKLOG.plan, StaffingSetup.ELASTIC_BELOW_SIZE.plan))
                .toList();
        Random random = new Random(1);

        submitters.forEach(Thread::start);
        while (submitters.stream().anyMatch(Thread::isAlive)) {
            pool.follow(plans.get(random.nextInt(plans.size())), CEILING, 0);
            submitters.get(0).join(0, 500_000);
        }

        await().until(() -> pool.counts().completed() == runs.length() + 1);
        assertThat(IntStream.range(0, runs.length()).map(runs::get)).containsOnly(1);
        assertThat(pool.counts().submitted()).isEqualTo(runs.length() + 1);
        assertThat(pool.counts().rejected()).isZero();
        follow(Architecture.HSHA);
        reviewUntil(() -> pool.lifecycle().loan() == 0 && server.threads().getAsInt() <= SIZE);
    }
}
