package io.safca.benchmarks.predict;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.testkit.Outcome;
import java.io.IOException;

/** What the console's {@code predict} command says of a server under a load. */
record Forecast(double meanMillis, double p99Millis, double rejectedPercent) {
    /** Reads the outcome of {@code predict --json}. */
    static Forecast of(Outcome predict) throws IOException {
        if (predict.exit() != 0) {
            throw new IOException("`safca predict` failed. It printed:\n" + predict.out() + predict.err());
        }
        JsonObject answer = JsonParser.parseString(predict.out()).getAsJsonObject();
        return new Forecast(
                answer.get("meanResponseMillis").getAsDouble(),
                answer.get("p99ResponseMillis").getAsDouble(),
                100 * answer.get("rejectedRatio").getAsDouble());
    }
}
