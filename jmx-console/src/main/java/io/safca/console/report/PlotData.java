package io.safca.console.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedEvent;
import io.safca.console.record.RecordedSample;
import io.safca.console.record.Recording;
import io.safca.protocol.state.Incident;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The numbers behind one pool's plots. In a long recording a point is the highest of several samples: no peak is lost. */
final class PlotData {
    static final int MOST_POINTS = 1500;

    private final PoolHistory pool;
    private final List<RecordedSample> samples;
    private final int samplesPerPoint;

    private PlotData(PoolHistory pool) {
        this.pool = pool;
        samples = pool.samples();
        samplesPerPoint = (samples.size() + MOST_POINTS - 1) / MOST_POINTS;
    }

    static JsonObject of(PoolHistory pool, Recording recording) {
        return new PlotData(pool).json(recording);
    }

    private JsonObject json(Recording recording) {
        JsonObject charts = new JsonObject();
        JsonObject rates = chart(charts, "Tasks a second");
        rates.add("arrived", rate(RecordedSample::submitted));
        rates.add("completed", rate(RecordedSample::completed));
        rates.add("rejected", rate(RecordedSample::rejected));
        JsonObject times = chart(charts, "Response time, ms");
        times.add("p99", level(RecordedSample::responseP99Millis));
        times.add("mean", level(RecordedSample::responseMeanMillis));
        JsonObject threads = chart(charts, "Threads and queue");
        threads.add("threads", level(RecordedSample::threads));
        threads.add("busy", level(RecordedSample::busyThreads));
        threads.add("queued", level(RecordedSample::queueLength));
        threads.add("borrowed", level(RecordedSample::borrowedThreads));

        JsonArray switches = new JsonArray();
        for (RecordedEvent event : recording.events()) {
            if (event.isSwitch() && event.pool().equals(pool.name())) {
                JsonObject mark = new JsonObject();
                mark.addProperty("time", event.time() / 1000.0);
                mark.addProperty("to", event.to());
                switches.add(mark);
            }
        }
        JsonArray incidents = new JsonArray();
        for (Incident incident : recording.incidents()) {
            if (incident.pool().equals(pool.name())) {
                JsonObject band = new JsonObject();
                band.addProperty("from", incident.began() / 1000.0);
                band.addProperty("to", incident.ended() / 1000.0);
                incidents.add(band);
            }
        }
        JsonObject json = new JsonObject();
        json.add("incidents", incidents);
        json.add("times", level(sample -> sample.time() / 1000.0));
        json.add("charts", charts);
        json.add("switches", switches);
        return json;
    }

    private static JsonObject chart(JsonObject charts, String title) {
        JsonObject chart = new JsonObject();
        charts.add(title, chart);
        return chart;
    }

    private JsonArray level(ToDoubleFunction<RecordedSample> figure) {
        return points(index -> figure.applyAsDouble(samples.get(index)));
    }

    /** The first sample has nothing before it, and so no rate. */
    private JsonArray rate(ToLongFunction<RecordedSample> counter) {
        return points(index -> index == 0
                ? -1
                : 1000.0
                        * pool.rise(index, counter)
                        / (samples.get(index).time() - samples.get(index - 1).time()));
    }

    private JsonArray points(IntToDoubleFunction figure) {
        JsonArray points = new JsonArray();
        for (int first = 0; first < samples.size(); first += samplesPerPoint) {
            double highest = IntStream.range(first, Math.min(samples.size(), first + samplesPerPoint))
                    .mapToDouble(figure)
                    .max()
                    .orElseThrow();
            points.add(highest < 0 ? null : Double.valueOf(Math.round(highest * 1000) / 1000.0));
        }
        return points;
    }
}
