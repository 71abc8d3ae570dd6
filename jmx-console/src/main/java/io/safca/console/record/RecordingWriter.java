package io.safca.console.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a recording, one JSON object a line. Each line goes to the operating system whole and at once, so a killed
 * recorder loses nothing that it had read. A shutdown hook may end it while another thread writes; later lines are dropped.
 */
public final class RecordingWriter {
    private final OutputFile file;
    private final OutputStream out;

    // Guarded by this.
    private int samples;
    private int events;
    private boolean ended;

    public RecordingWriter(OutputFile file, String target, long time) {
        this.file = file;
        try {
            out = file.open();
        } catch (IOException e) {
            throw file.failure(e);
        }
        JsonObject header = new JsonObject();
        header.addProperty("format", Recording.FORMAT);
        header.addProperty("version", Recording.VERSION);
        header.addProperty("time", time);
        header.addProperty("target", target);
        write(header);
    }

    synchronized void sample(long time, List<JsonObject> pools) {
        JsonArray kept = new JsonArray();
        for (JsonObject pool : pools) {
            JsonObject copy = new JsonObject();
            copy.add("name", pool.get("name"));
            RecordedSample.ATTRIBUTES.forEach(attribute -> copy.add(attribute.key(), pool.get(attribute.key())));
            kept.add(copy);
        }
        JsonObject line = line("sample");
        line.addProperty("time", time);
        line.add("pools", kept);
        samples += write(line) ? 1 : 0;
    }

    synchronized void event(JsonObject event) {
        JsonObject line = line("event");
        event.asMap().forEach(line::add);
        events += write(line) ? 1 : 0;
    }

    /** Marks the end, with the failure that caused it if there was one. Returns false if it had ended already. */
    public synchronized boolean end(@Nullable String failure) {
        if (ended) {
            return false;
        }
        JsonObject line = line("end");
        if (failure != null) {
            line.addProperty("failure", failure);
        }
        try (out) {
            return write(line);
        } catch (IOException e) {
            throw file.failure(e);
        } finally {
            ended = true;
        }
    }

    public synchronized int samples() {
        return samples;
    }

    public synchronized int events() {
        return events;
    }

    private synchronized boolean write(JsonObject line) {
        if (ended) {
            return false;
        }
        try {
            out.write((line + "\n").getBytes(UTF_8));
            return true;
        } catch (IOException e) {
            // The line may be torn, so it has to stay the last.
            ended = true;
            throw file.failure(e);
        }
    }

    private static JsonObject line(String type) {
        JsonObject line = new JsonObject();
        line.addProperty("type", type);
        return line;
    }
}
