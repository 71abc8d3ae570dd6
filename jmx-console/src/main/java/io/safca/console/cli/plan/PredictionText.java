package io.safca.console.cli.plan;

import static io.safca.console.predict.NumberText.count;
import static io.safca.console.predict.NumberText.millis;
import static io.safca.console.predict.NumberText.number;
import static io.safca.console.predict.NumberText.percent;

import io.safca.console.predict.BatchMeans;
import io.safca.console.predict.Estimate;
import io.safca.console.predict.NumberText;
import io.safca.console.predict.Prediction;
import io.safca.console.predict.ScenarioResult;
import io.safca.console.predict.SizingGoal;
import io.safca.console.predict.model.Delay;
import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The answers of {@code predict}, for a person. */
final class PredictionText {
    private static final String INTERVALS = "+- is the 95% confidence interval.";

    /** An interval wider than this share of its figure earns a hint. */
    private static final double WIDE = 0.02;

    /** The agent's default, which the nets do not have. */
    private static final int BUDGET = 1000;

    private static final Table<ScenarioResult> POOLS = new Table<>(List.of(
            Column.right("TASKS/S", row -> number(row.scenario().workload().arrivalRate())),
            Column.right("THREADS", row -> threads(row.scenario())),
            Column.right("QUEUE", row -> queue(row.scenario())),
            Column.left("ARCHITECTURE", row -> row.scenario().architecture().name()),
            Column.left("MODEL", row -> row.scenario().model().toString()),
            Column.right("MEAN MS", cell(found -> NumberText.interval(found.meanResponse()))),
            Column.right("P99 MS", cell(found -> NumberText.interval(found.p99Response()))),
            Column.right("REJECTED %", cell(found -> NumberText.percentInterval(found.rejectedRatio()))),
            Column.right("NEW THREADS/S", cell(found -> NumberText.interval(found.createdPerSecond())))));

    private static final Table<InstanceRow> INSTANCES = new Table<>(List.of(
            Column.right("TRAFFIC", row -> number(row.pool().traffic()) + "x"),
            Column.right("SIZE", row -> Integer.toString(row.pool().size())),
            Column.left("MODE", row -> row.pool().mode().toString()),
            Column.left("MODEL", row -> row.pool().model().toString()),
            Column.right("MEAN MS", row -> NumberText.interval(row.found().meanResponse())),
            Column.right("P99 MS", row -> NumberText.interval(row.found().p99Response())),
            Column.right(
                    "TIMED OUT %", row -> NumberText.percentInterval(row.found().rejectedRatio())),
            Column.right(
                    "INSTANCES CREATED", row -> NumberText.interval(row.found().createdPerBatch()))));

    record InstanceRow(InstancePool pool, Prediction found) {}

    private PredictionText() {}

    static List<String> of(@Nullable String pool, List<ScenarioResult> answers, @Nullable SizingGoal goal) {
        Delay run = answers.get(0).scenario().workload().runTime();
        List<String> lines = new ArrayList<>();
        lines.add((pool == null ? "A task" : "A task of " + pool) + " runs for " + millis(run.mean())
                + ", with a deviation of " + millis(run.deviation()) + ". " + INTERVALS);
        lines.addAll(POOLS.lines(answers));
        answers.stream()
                .flatMap(answer -> notes(answer, goal).stream())
                .distinct()
                .forEach(lines::add);
        return lines;
    }

    static List<String> ofInstances(List<InstanceRow> rows) {
        List<String> lines = new ArrayList<>();
        lines.add("The paper's instance pool: " + BatchMeans.BATCHES + " cold starts of "
                + count(rows.get(0).found().tasks() / BatchMeans.BATCHES, "request") + " each. " + INTERVALS);
        lines.addAll(INSTANCES.lines(rows));
        return lines;
    }

    private static List<String> notes(ScenarioResult answer, @Nullable SizingGoal goal) {
        PoolScenario scenario = answer.scenario();
        Prediction found = answer.prediction();
        double rate = scenario.workload().arrivalRate();
        if (found == null) {
            return List.of("Overloaded: " + number(rate) + " tasks arrive a second, and "
                    + count(scenario.mostThreads(), "thread") + " can finish " + number(scenario.capacity())
                    + ". The queue and the response time grow without end. It takes more than "
                    + number(scenario.workload().demand()) + " threads, or a bound on the queue.");
        }
        List<String> notes = new ArrayList<>();
        if (goal != null) {
            String question = " for " + number(rate) + " tasks a second (" + scenario.architecture() + ", queue "
                    + queue(scenario) + ", " + scenario.model() + ")";
            String aim = "a p99 within " + millis(goal.p99Millis());
            notes.add(
                    answer.meets(goal)
                            ? "The smallest size" + question + " with " + aim + " and at most "
                                    + percent(goal.rejectedRatio()) + " rejected is " + scenario.threads() + "."
                            : "No size" + question + " surely has " + aim + ": with threads to spare it is "
                                    + NumberText.interval(found.p99Response())
                                    + " ms. Shorten the tasks, or raise --p99.");
        }
        Estimate mean = found.meanResponse();
        if (!scenario.settlesWithin(found.tasks())) {
            notes.add("So near full load, the queue wanders for longer than the simulation ran: the figures for "
                    + count(scenario.mostThreads(), "thread") + " may be far outside their intervals.");
        } else if (mean.margin() > WIDE * mean.value()) {
            notes.add("An interval is wider than 2%: raise --tasks to narrow it.");
        }
        if (Math.min(scenario.mostThreads(), scenario.workload().demand()) - scenario.threads() > BUDGET) {
            notes.add("This borrows more than the agent's default budget of " + BUDGET + " threads: raise that too.");
        }
        return notes;
    }

    private static String threads(PoolScenario scenario) {
        return scenario.threads() + (scenario.borrows() ? ".." + scenario.mostThreads() : "");
    }

    private static String queue(PoolScenario scenario) {
        return scenario.queue() == PoolScenario.UNBOUNDED ? "unbounded" : Integer.toString(scenario.queue());
    }

    private static Function<ScenarioResult, String> cell(Function<Prediction, String> text) {
        return answer -> {
            Prediction found = answer.prediction();
            return found == null ? "-" : text.apply(found);
        };
    }
}
