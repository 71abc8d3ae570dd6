package io.safca.benchmarks.fleet.commit;

import io.safca.benchmarks.fleet.commit.CommitTestbed.ChangeResult;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits with 1 if any change ends badly. */
@Command(
        name = "commit",
        description = "Kills or pauses nodes and the console at each step of `fleet set`, then runs `fleet recover`.")
public final class CommitCommand extends BenchmarkCommand {
    private static final int MOST_MISSES = 20;

    @Option(names = "--changes", paramLabel = "N", description = "Each 40 cover every step, harm and moment.")
    int changes = 100;

    @Option(names = "--nodes", paramLabel = "N", description = "2 or more.")
    int nodes = 3;

    @Option(names = "--seed", paramLabel = "N", description = "Of the choice of node.")
    long seed = 1;

    public CommitCommand() {
        super(ResultsPage.named("fleet"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Random random = new Random(seed);
        Map<Fault.Step, List<ChangeResult>> results = new EnumMap<>(Fault.Step.class);
        try (CommitTestbed testbed = new CommitTestbed(nodes)) {
            for (int done = 0, tried = 0; done < changes; tried++) {
                if (tried - done > MOST_MISSES) {
                    throw new IOException("the console keeps giving up before the fault; is the machine busy?");
                }
                Fault fault = Fault.number(done, random.nextInt(nodes));
                ChangeResult result = testbed.change(100 + tried, fault);
                progress().println(done + 1 + ": " + fault + ": " + result);
                if (result != null) {
                    results.computeIfAbsent(fault.step(), step -> new ArrayList<>())
                            .add(result);
                    done++;
                }
            }
        }
        List<ChangeResult> all = results.values().stream().flatMap(List::stream).toList();
        ResultTable table = new ResultTable(
                "Fault at", "Changes", "Nodes differed at first", "All changed", "All unchanged", "Ended badly");
        results.forEach((step, some) -> table.row(row(step.operation(), some)));
        table.row(row("all", all));
        report("commit", Platform.current(), table.markdown());
        return all.stream().anyMatch(this::isBad) ? 1 : 0;
    }

    private List<String> row(String name, List<ChangeResult> results) {
        Stream<Predicate<ChangeResult>> columns = Stream.of(
                each -> true,
                ChangeResult::mixed,
                each -> each.changed() == nodes,
                each -> each.changed() == 0,
                this::isBad);
        return Stream.concat(
                        Stream.of(name),
                        columns.map(column ->
                                Long.toString(results.stream().filter(column).count())))
                .toList();
    }

    /** The nodes differ, a change that was reported is gone, or something is still open. */
    private boolean isBad(ChangeResult result) {
        return result.changed() % nodes != 0
                || (result.claimed() && result.changed() == 0)
                || result.recoveryExit() != 0;
    }
}
