package io.safca.pool.failure;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard against a simulated pool with an endless backlog, over many seeds. */
class FailureGuardTest {
    private static final int SIZE = 20;
    private static final int CEILING = 160;
    private static final long RUN = 100 * Nanos.MILLI;
    private static final long REFUSAL = 3 * Nanos.MILLI;

    /** What becomes of a task, given how many calls are under way at the partner. */
    private interface World {
        Task start(Random random, long now, int calls);
    }

    /** One that ends at once is no call. */
    private record Task(long ran, boolean failed) {
        static Task served(Random random) {
            return new Task((long) (RUN * (0.9 + 0.2 * random.nextDouble())), false);
        }
    }

    private record Running(Task task, long endsAt, int level, int recalls) {}

    private static final class Simulation {
        final FailureGuard guard = new FailureGuard();
        final PriorityQueue<Running> running = new PriorityQueue<>(Comparator.comparingLong(Running::endsAt));
        final Random random;
        long now = 1;
        int threads = SIZE;
        int failures;
        int peak;

        Simulation(long seed) {
            random = new Random(seed);
            guard.serve(FailureGuard.Duty.SLOW_START, SIZE);
        }

        Simulation run(int tasks, int mostThreads, World world) {
            failures = 0;
            peak = 0;
            for (int left = tasks; left > 0 || !running.isEmpty(); now += Nanos.MILLI / 2) {
                while (!running.isEmpty() && running.peek().endsAt <= now) {
                    int level = running.size() - SIZE;
                    Running done = running.remove();
                    failures += done.task.failed ? 1 : 0;
                    guard.ended(
                            (done.task.failed ? FailureSign.FAILED.bit : 0)
                                    | (guard.isTooSoon(done.task.ran) ? FailureSign.TOO_SOON.bit : 0),
                            done.task.ran,
                            done.level,
                            level,
                            done.recalls,
                            now);
                    if (left == 0 && level > 0) {
                        guard.demandIs(level);
                    }
                }

                int allowed = Math.min(mostThreads, SIZE + guard.mostExtra());
                threads = Math.min(threads, Math.max(SIZE, allowed));
                if (threads < allowed && guard.delay(now) <= 0) {
                    threads++;
                    guard.lent(threads - SIZE, now);
                }
                for (; left > 0 && running.size() < Math.min(threads, allowed); left--) {
                    int calls = (int) running.stream()
                            .filter(each -> each.task.ran > REFUSAL)
                            .count();
                    Task task = world.start(random, now, calls);
                    running.add(new Running(task, now + task.ran, running.size() + 1 - SIZE, guard.recalls()));
                }
                peak = Math.max(peak, running.size());
            }
            threads = SIZE;
            return this;
        }

        Simulation calm(int tasks, World world) {
            return run(tasks, SIZE / 2, world);
        }

        Simulation burst(int tasks, World world) {
            return run(tasks, CEILING, world);
        }
    }

    private static final World HEALTHY = (random, now, calls) -> Task.served(random);

    private static World refusingBeyond(int limit) {
        return (random, now, calls) -> calls < limit ? Task.served(random) : new Task(REFUSAL, true);
    }

    @ParameterizedTest
    @CsvSource({"20, 20", "20, 500", "21, 100", "25, 100", "40, 100", "60, 100"})
    void aRefusingPartnerCostsAtMostOnePercentOfTheFirstBurstAndNothingLater(int limit, int history) {
        for (int seed = 0; seed < 10; seed++) {
            Simulation pool = new Simulation(seed).calm(history, HEALTHY).burst(1200, refusingBeyond(limit));

            assertThat(pool.failures).as("seed %d", seed).isBetween(1, 12);
            assertThat(pool.burst(1200, refusingBeyond(limit)).failures).isZero();
            assertThat(SIZE + pool.guard.proof().safeLoan()).isLessThanOrEqualTo(limit);
        }
    }

    @Test
    void soDoesOneThatIsCalledAfterOtherRequestsHaveProvedALargeLoan() {
        for (int seed = 0; seed < 10; seed++) {
            Simulation pool = new Simulation(seed).calm(100, HEALTHY).burst(1200, HEALTHY);

            assertThat(pool.burst(1200, refusingBeyond(SIZE)).failures).isBetween(1, 12);
            assertThat(pool.burst(1200, refusingBeyond(SIZE)).failures).isZero();
        }
    }

    @Test
    void widelySpreadRunTimesAreNotEvenRecalled() {
        World spread = (random, now, calls) -> new Task((long) (RUN * Math.exp(0.8 * random.nextGaussian())), false);
        for (int seed = 0; seed < 20; seed++) {
            assertThat(new Simulation(seed)
                            .calm(300, spread)
                            .burst(3000, spread)
                            .guard
                            .recalls())
                    .isZero();
        }
    }

    @Test
    void theFirstLoanIsSmallAndGrowsOnlyAsTasksSucceed() {
        Simulation pool = new Simulation(1).calm(100, HEALTHY);

        assertThat(pool.guard.mostExtra()).isEqualTo(2);
        assertThat(pool.burst(SIZE + 5, HEALTHY).peak).isEqualTo(SIZE + 2);
        assertThat(pool.burst(2000, HEALTHY).peak).isEqualTo(CEILING);
        assertThat(pool.guard.mostExtra()).as("for the next burst").isEqualTo(2);
    }

    @Test
    void aQuotaThatOnlyALoanUsesUpBecomesALimit() {
        Map<Long, Integer> used = new HashMap<>();
        World quota = (random, now, calls) ->
                used.merge(now / Nanos.SECOND, 1, Integer::sum) <= 230 ? Task.served(random) : new Task(REFUSAL, true);
        Simulation pool = new Simulation(1).calm(100, quota);

        assertThat(pool.burst(20_000, quota).guard.proof().safeLoan()).isZero();
    }

    static Stream<Named<World>> harmlessToLoans() {
        Task failure = new Task(REFUSAL, true);
        Task hit = new Task(Nanos.MILLI, false);
        return Stream.of(
                Named.of("1% fail", (random, now, calls) -> random.nextDouble() < 0.01 ? failure : Task.served(random)),
                Named.of("20% fail", (random, now, calls) -> random.nextDouble() < 0.2 ? failure : Task.served(random)),
                Named.of(
                        "5% time out",
                        (random, now, calls) ->
                                random.nextDouble() < 0.05 ? new Task(3 * RUN, true) : Task.served(random)),
                Named.of(
                        "a short outage every second",
                        (random, now, calls) -> now % Nanos.SECOND < 30 * Nanos.MILLI ? failure : Task.served(random)),
                Named.of("a cache", (random, now, calls) -> random.nextDouble() < 0.8 ? hit : Task.served(random)),
                Named.of(
                        "a cache that warms up",
                        (random, now, calls) ->
                                random.nextDouble() < Math.min(0.8, now / 4e9) ? hit : Task.served(random)),
                Named.of(
                        "exponential run times",
                        (random, now, calls) -> new Task((long) (RUN * random.nextExponential()), false)));
    }

    @ParameterizedTest
    @MethodSource("harmlessToLoans")
    void whatHappensAtAnyLoadSetsNoLimit(World world) {
        for (int seed = 0; seed < 10; seed++) {
            Simulation pool =
                    new Simulation(seed).calm(30, world).burst(3000, world).burst(3000, world);

            assertThat(pool.guard.proof()).as("seed %d", seed).isNull();
            assertThat(pool.peak).as("seed %d", seed).isGreaterThan(2 * SIZE);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 30_000})
    void anOutageSetsNoLimitAndDoesNotHideALaterRefusal(int failing) {
        Simulation pool = new Simulation(1).calm(100, HEALTHY).burst(500, HEALTHY);

        pool.burst(failing, (random, now, calls) -> new Task(REFUSAL, true));
        assertThat(pool.guard.proof()).isNull();
        assertThat(pool.burst(3000, HEALTHY).peak).isEqualTo(CEILING);

        assertThat(pool.burst(6000, refusingBeyond(SIZE)).guard.proof()).isNotNull();
    }

    @Test
    void aHangDuringARecallIsStillRescued() {
        Simulation pool = new Simulation(1).calm(100, HEALTHY).burst(30, refusingBeyond(SIZE));
        assertThat(pool.guard.recall()).isNotNull();

        pool.guard.review(SIZE, pool.now);
        assertThat(pool.guard.mostExtra()).isZero();

        pool.guard.review(SIZE, pool.now + 3 * Nanos.SECOND);
        assertThat(pool.guard.mostExtra()).isEqualTo(SIZE);
    }
}
