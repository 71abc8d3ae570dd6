package io.safca.console.cli.plan;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.cli.plan.PredictionText.InstanceRow;
import io.safca.console.petri.Dot;
import io.safca.console.predict.PredictionJson;
import io.safca.console.predict.Predictor;
import io.safca.console.predict.ScenarioResult;
import io.safca.console.predict.SizingGoal;
import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.MeasuredNet;
import io.safca.console.predict.model.PoolNet;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.record.PoolCaveats;
import io.safca.console.record.PoolHistory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "predict",
        description = "Simulate a pool, to see what other traffic, another size or another architecture would do.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca predict --arrival-rate 50 --run-time exp:1s --threads 60 --queue 50",
            "  safca predict 4242 orders --traffic 3x --architecture hsha,elastic",
            "  safca predict monday.jsonl orders --peak --p99 500ms",
            "  safca predict monday.jsonl orders --threads 20,40,80 --model base,refined",
            "  safca predict monday.jsonl orders --dot > net.dot",
            "  safca predict --instance-pool strict,non-strict"
        })
public final class PredictCommand extends ReportingCommand {
    private static final List<String> THREAD_POOL_OPTIONS = List.of(
            "--arrival-rate",
            "--run-time",
            "--burstiness",
            "--queue",
            "--architecture",
            "--ceiling",
            "--thread-start",
            "--p99",
            "--peak",
            "--watch");

    @Mixin
    ScenarioOptions scenarioOptions = new ScenarioOptions();

    @Option(
            names = "--p99",
            paramLabel = "TIME",
            converter = PredictConverters.Time.class,
            description = "Find the smallest size that keeps the 99th percentile of the response time within this.")
    @Nullable
    Double p99;

    @Option(
            names = "--max-rejected",
            paramLabel = "SHARE",
            converter = PredictConverters.Share.class,
            description = "The most that this size may reject. Default: 0.1%%.")
    double maxRejected = SizingGoal.DEFAULT_REJECTED;

    @Option(names = "--dot", description = "Print the net for Graphviz, and do not simulate it.")
    boolean dot;

    @Option(
            names = "--instance-pool",
            paramLabel = "MODE",
            split = ",",
            converter = PredictConverters.Modes.class,
            description = "Simulate the JBoss instance pool of the method's paper, strict or non-strict. --threads"
                    + " is its size.")
    List<InstancePool.Mode> instancePool = List.of();

    @Option(
            names = "--wait-limit",
            paramLabel = "TIME",
            converter = PredictConverters.Time.class,
            description = "How long a request waits for a strict instance pool. Default: 1s.")
    double waitLimit = 1000;

    @Mixin
    PoolSource source = new PoolSource();

    @Mixin
    SimulationOptions simulation = new SimulationOptions();

    @Override
    protected Report report() {
        require(p99 != null || !given("--max-rejected"), "--max-rejected goes with --p99");
        require(p99 == null || !given("--threads"), "--p99 finds the size: leave out --threads");
        require(p99 == null || !dot, "--dot draws one size: give --threads in place of --p99");
        require(!json || !dot, "give --dot or --json, not both");
        return instancePool.isEmpty() ? threadPool() : instancePool();
    }

    private Report threadPool() {
        require(!given("--wait-limit"), "--wait-limit goes with --instance-pool");
        PoolHistory pool = source.read(spec, timeout);
        List<String> missing = scenarioOptions.missing(p99 != null);
        require(
                pool != null || missing.isEmpty(),
                "name a recording or a live target, or give " + String.join(" and ", missing));
        List<PoolScenario> scenarios = scenarioOptions.scenarios(pool, source.peak);
        if (dot) {
            return drawing(scenarios.stream().map(PoolNet::of).toList());
        }
        if (pool != null) {
            PoolCaveats.of(pool).forEach(caveat -> SimulationOptions.tell(spec, pool.name() + ": " + caveat));
        }
        if (given("--ceiling") && scenarios.stream().noneMatch(PoolScenario::borrows)) {
            SimulationOptions.tell(spec, "--ceiling changes nothing here: add --architecture elastic or dtc.");
        }
        SizingGoal goal = p99 == null ? null : new SizingGoal(p99, maxRejected);
        Predictor predictor = simulation.predictor(spec);
        List<ScenarioResult> answers = new ArrayList<>();
        for (PoolScenario scenario : scenarios) {
            predictor.progress().begin("Question", answers.size() + 1, scenarios.size());
            answers.add(goal == null ? predictor.predict(scenario) : predictor.smallest(scenario, goal));
        }
        return new Report(
                oneOrAll(answers.stream().map(answer -> json(answer, goal)).toList()),
                PredictionText.of(pool == null ? null : pool.name(), answers, goal));
    }

    private Report instancePool() {
        require(source.source == null, "--instance-pool has the paper's figures: leave out SOURCE");
        THREAD_POOL_OPTIONS.forEach(option -> require(!given(option), "--instance-pool does not take " + option));
        List<InstancePool> pools = scenarioOptions.instancePools(instancePool, waitLimit);
        if (dot) {
            return drawing(pools.stream().map(InstancePool::experiment).toList());
        }
        Predictor predictor = simulation.predictor(spec);
        List<InstanceRow> rows = new ArrayList<>();
        for (InstancePool pool : pools) {
            predictor.progress().begin("Question", rows.size() + 1, pools.size());
            rows.add(new InstanceRow(pool, predictor.predict(pool)));
        }
        return new Report(
                oneOrAll(rows.stream()
                        .map(row -> PredictionJson.of(row.pool(), row.found()))
                        .toList()),
                PredictionText.ofInstances(rows));
    }

    private Report drawing(List<MeasuredNet> experiments) {
        require(experiments.size() == 1, "--dot draws one net: give each option one value");
        return new Report(new JsonObject(), Dot.lines(experiments.get(0).net(), "ms"));
    }

    private static JsonObject json(ScenarioResult answer, @Nullable SizingGoal goal) {
        JsonObject json = PredictionJson.of(answer);
        if (goal != null) {
            json.addProperty(
                    "smallestSize",
                    answer.meets(goal) ? Integer.valueOf(answer.scenario().threads()) : null);
        }
        return json;
    }

    private static JsonElement oneOrAll(List<JsonObject> answers) {
        JsonArray all = new JsonArray();
        answers.forEach(all::add);
        return answers.size() == 1 ? answers.get(0) : all;
    }

    private boolean given(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }
}
