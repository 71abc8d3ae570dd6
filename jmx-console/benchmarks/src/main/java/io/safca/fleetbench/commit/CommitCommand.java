package io.safca.fleetbench.commit;

import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.text.Table;
import io.safca.fleetbench.commit.CommitTestbed.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits with 1 if any change ends badly. */
@Command(
        name = "commit",
        description = "Kills or pauses nodes and the console at each step of `fleet set`, then runs `fleet recover`.")
public final class CommitCommand implements Callable<Integer> {
    private static final int MOST_MISSES = 20;

    @Option(names = "--changes", paramLabel = "N", description = "Each 40 cover every step, harm and moment.")
    int changes = 100;

    @Option(names = "--nodes", paramLabel = "N", description = "2 or more.")
    int nodes = 3;

    @Option(names = "--seed", paramLabel = "N", description = "Of the choice of node.")
    long seed = 1;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Random random = new Random(seed);
        Map<Fault.Step, List<Result>> results = new EnumMap<>(Fault.Step.class);
        try (CommitTestbed testbed = new CommitTestbed(nodes)) {
            for (int done = 0, tried = 0; done < changes; tried++) {
                if (tried - done > MOST_MISSES) {
                    throw new IOException("the console keeps giving up before the fault; is the machine busy?");
                }
                Fault fault = Fault.number(done, random.nextInt(nodes));
                Result result = testbed.change(100 + tried, fault);
                System.err.println(done + 1 + ": " + fault + ": " + result);
                if (result != null) {
                    results.computeIfAbsent(fault.step(), step -> new ArrayList<>())
                            .add(result);
                    done++;
                }
            }
        }
        List<Result> all = results.values().stream().flatMap(List::stream).toList();
        Table table = new Table(
                "Fault at", "Changes", "Nodes differed at first", "All changed", "All unchanged", "Ended badly");
        results.forEach((step, some) -> table.add(row(step.operation(), some)));
        table.add(row("all", all));
        System.out.println(table);
        System.out.println(Platform.current());
        return all.stream().anyMatch(this::isBad) ? 1 : 0;
    }

    private List<String> row(String name, List<Result> results) {
        Stream<Predicate<Result>> columns = Stream.of(
                each -> true, Result::mixed, each -> each.changed() == nodes, each -> each.changed() == 0, this::isBad);
        return Stream.concat(
                        Stream.of(name),
                        columns.map(column ->
                                Long.toString(results.stream().filter(column).count())))
                .toList();
    }

    /** The nodes differ, a change that was reported is gone, or something is still open. */
    private boolean isBad(Result result) {
        return result.changed() % nodes != 0
                || (result.claimed() && result.changed() == 0)
                || result.recoveryExit() != 0;
    }
}
