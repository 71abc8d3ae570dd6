package io.safca.probe.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.Budgets;
import io.safca.pool.limit.Budget;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceLimitsTest {
    private static final double PLENTY = 0.5;
    private static final double LITTLE = 0.01;

    private final Budget budget = new Budget(500);

    private FakeCgroups system;
    private ResourceLimits machine;

    @BeforeEach
    void runAsAService(@TempDir Path root) throws IOException {
        system = new FakeCgroups(root).unified("/system.slice/shop.service");
        machine = new ResourceLimits(budget, system.cgroup());
    }

    @ParameterizedTest
    @CsvSource({
        "system.slice/shop.service, 1000, 700, 200",
        "system.slice, 1000, 700, 200",
        "system.slice/other.service, 1000, 700, 500",
        "., 100, 50, 34",
        "., 100, 99, 0",
        "., 100000, 10, 500",
        "., max, 10, 500",
        "., garbage, 10, 500"
    })
    void loansLeaveTheApplicationAReserveOfProcesses(String folder, String most, int current, int loans)
            throws IOException {
        system.file(folder + "/pids.max", most).file(folder + "/pids.current", current);
        machine.check(PLENTY);

        assertThat(Budgets.drain(budget)).isEqualTo(loans);
    }

    @ParameterizedTest
    @CsvSource({"1000, 900, 0, 50", "1000, 960, 0, 0", "1000, 1000, 250, 200", "100, 60, 0, 24", "100, 120, 0, 0"})
    void eachThreadNeedsAMegabyteBesideAReserveOfMemory(long limit, long used, long cached, int loans)
            throws IOException {
        system.file("system.slice/memory.max", limit << 20)
                .file("system.slice/memory.current", used << 20)
                .file("system.slice/memory.stat", "inactive_file " + (cached << 20))
                .file("pids.max", 1000)
                .file("pids.current", 600);
        machine.check(PLENTY);

        assertThat(Budgets.drain(budget)).isEqualTo(loans);
        assertThat(Budgets.limitOf(budget)).contains("memory");
    }

    @Test
    void threadsOnLoanAreNotCountedTwice() throws IOException {
        system.file("pids.max", 1000).file("pids.current", 700);
        machine.check(PLENTY);
        Budgets.drain(budget);
        system.file("pids.current", 890);
        machine.check(PLENTY);

        assertThat(Budgets.drain(budget)).isEqualTo(10);
        assertThat(Budgets.limitOf(budget)).contains("processes");
    }

    @Test
    void aHeapThatIsFullForAMomentStopsNothing() {
        check(LITTLE, LITTLE, PLENTY, LITTLE, LITTLE);

        assertThat(Budgets.drain(budget)).isEqualTo(500);
    }

    @Test
    void oneThatStaysFullStopsLoansUntilItHasRoom() {
        check(LITTLE, LITTLE, LITTLE);
        assertThat(Budgets.drain(budget)).isZero();
        assertThat(Budgets.limitOf(budget)).contains("heap");

        machine.check(PLENTY);
        assertThat(Budgets.drain(budget)).isEqualTo(500);
    }

    private void check(double... freeHeapShares) {
        for (double share : freeHeapShares) {
            machine.check(share);
        }
    }
}
