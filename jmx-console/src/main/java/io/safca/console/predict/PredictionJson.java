package io.safca.console.predict;

import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.PoolScenario;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers for scripts: each figure is a plain number, and its interval is under the same key in {@code confidence95}. */
public final class PredictionJson {
    private final JsonObject json = new JsonObject();
    private final JsonObject intervals = new JsonObject();
    private final @Nullable Prediction prediction;

    private PredictionJson(@Nullable Prediction prediction) {
        this.prediction = prediction;
    }

    public static JsonObject of(ScenarioResult answer) {
        PoolScenario scenario = answer.scenario();
        PredictionJson out = new PredictionJson(answer.prediction());
        out.json.addProperty("model", scenario.model().toString());
        out.json.addProperty("architecture", scenario.architecture().name());
        out.json.addProperty("threads", scenario.threads());
        out.json.addProperty("ceiling", scenario.mostThreads());
        out.json.addProperty("queueCapacity", scenario.queue());
        out.json.addProperty("arrivalRate", scenario.workload().arrivalRate());
        out.json.addProperty("runMeanMillis", scenario.workload().runTime().mean());
        out.json.addProperty("runDeviationMillis", scenario.workload().runTime().deviation());
        out.json.addProperty("capacity", scenario.capacity());
        out.json.addProperty("steady", !scenario.diverges());
        out.json.addProperty("settled", out.prediction != null && scenario.settlesWithin(out.prediction.tasks()));
        out.figure("threadsCreatedPerSecond", Prediction::createdPerSecond);
        return out.finish();
    }

    public static JsonObject of(InstancePool pool, Prediction prediction) {
        PredictionJson out = new PredictionJson(prediction);
        out.json.addProperty("model", pool.model().toString());
        out.json.addProperty("instancePool", pool.mode().toString());
        out.json.addProperty("size", pool.size());
        out.json.addProperty("traffic", pool.traffic());
        out.json.addProperty("requestsPerRun", prediction.tasks() / BatchMeans.BATCHES);
        out.figure("instancesCreated", Prediction::createdPerBatch);
        return out.finish();
    }

    private JsonObject finish() {
        figure("meanResponseMillis", Prediction::meanResponse);
        figure("p99ResponseMillis", Prediction::p99Response);
        figure("rejectedRatio", Prediction::rejectedRatio);
        figure("throughput", Prediction::throughput);
        json.add("confidence95", intervals);
        json.addProperty("tasks", prediction == null ? 0 : prediction.tasks());
        return json;
    }

    private void figure(String key, Function<Prediction, Estimate> figure) {
        if (prediction == null) {
            json.add(key, JsonNull.INSTANCE);
            return;
        }
        Estimate estimate = figure.apply(prediction);
        json.addProperty(key, estimate.value());
        JsonArray interval = new JsonArray();
        interval.add(estimate.low());
        interval.add(estimate.high());
        intervals.add(key, interval);
    }
}
