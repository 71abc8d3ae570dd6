package io.safca.probe;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.Budget;
import io.safca.pool.Budgets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
    private static final double PLENTY = 0.5;
    private static final double LITTLE = 0.01;

    private final Budget budget = new Budget(500);

    @TempDir
    private Path cgroup;

    @ParameterizedTest
    @CsvSource({
        "., 1000, 700, 200",
        "pids, 1000, 700, 200",
        "., 100, 50, 34",
        "., 100, 99, 0",
        "., 100000, 10, 500",
        "., max, 10, 500",
        "., garbage, 10, 500"
    })
    void loansLeaveTheApplicationAReserveOfProcesses(String folder, String most, int current, int loans)
            throws IOException {
        limit(cgroup.resolve(folder), most, current);
        new Machine(budget, cgroup).check(PLENTY);

        assertThat(Budgets.drain(budget)).isEqualTo(loans);
    }

    @Test
    void threadsOnLoanAreNotCountedTwice() throws IOException {
        Machine machine = new Machine(budget, cgroup);
        limit(cgroup, "1000", 700);
        machine.check(PLENTY);
        Budgets.drain(budget);
        limit(cgroup, "1000", 890);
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
        Machine machine = check(LITTLE, LITTLE, LITTLE);
        assertThat(Budgets.drain(budget)).isZero();
        assertThat(Budgets.limitOf(budget)).contains("heap");

        machine.check(PLENTY);
        assertThat(Budgets.drain(budget)).isEqualTo(500);
    }

    private Machine check(double... freeHeapShares) {
        Machine machine = new Machine(budget, cgroup);
        for (double share : freeHeapShares) {
            machine.check(share);
        }
        return machine;
    }

    private static void limit(Path folder, String most, int current) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("pids.max"), most + "\n");
        Files.writeString(folder.resolve("pids.current"), current + "\n");
    }
}
