package io.safca.console.record;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSyntaxException;
import io.safca.console.input.BoundedLines;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads what {@link RecordingWriter} wrote. An interruption can tear only the last line, so only that one may be bad. */
public final class RecordingReader {
    /** A sample of about 15,000 pools. */
    private static final int MAX_LINE_CHARS = 8_000_000;

    private final Path file;
    private final BoundedLines lines;
    private final Map<String, List<RecordedSample>> pools = new TreeMap<>();
    private final List<RecordedEvent> events = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Set<String> unknownTypes = new TreeSet<>();
    private long latest;
    private boolean closed;

    private RecordingReader(Path file, BoundedLines lines) {
        this.file = file;
        this.lines = lines;
    }

    public static Recording read(Path file) {
        try (BoundedLines lines = new BoundedLines(file, MAX_LINE_CHARS)) {
            try {
                return new RecordingReader(file, lines).read();
            } catch (JsonParseException e) {
                throw new Failure(
                        file + ", line " + lines.number() + ": " + e.getMessage() + ". Mend or delete that line.", e);
            }
        } catch (NoSuchFileException e) {
            throw new Failure(
                    "there is no file " + file + ": `safca record TARGET --output FILE` makes a recording", e);
        } catch (IOException e) {
            throw new Failure("cannot read " + file + ": " + Failure.reason(e), e);
        } catch (OutOfMemoryError e) {
            throw new Failure(file + " does not fit in the console's heap: put a larger -Xmx in SAFCA_JAVA_OPTS", e);
        }
    }

    private Recording read() throws IOException {
        JsonFields header = header();
        String target = header.text("target");
        long started = header.whole("time");
        for (String line = next(); line != null; line = next()) {
            JsonObject json = parse(line);
            if (json != null) {
                add(new JsonFields(json));
                continue;
            }
            int number = lines.number();
            if (next() != null) {
                throw new Failure(file + ", line " + number + ": not a JSON object. Mend or delete that line.");
            }
            warnings.add("Line " + number + " is cut short, and was left out.");
        }
        unknownTypes.forEach(type -> warnings.add("Lines of the unknown type '" + type + "' were left out."));
        if (!closed) {
            warnings.add("The recording has no end mark: it was interrupted, or is still being written.");
        }
        List<PoolHistory> histories = pools.entrySet().stream()
                .map(pool -> new PoolHistory(pool.getKey(), pool.getValue()))
                .toList();
        return new Recording(target, started, Math.max(started, latest), histories, events, List.of(), warnings);
    }

    private JsonFields header() throws IOException {
        String line = next();
        JsonObject json = line == null ? null : parse(line);
        if (json == null || !new JsonPrimitive(Recording.FORMAT).equals(json.get("format"))) {
            throw new Failure(file + (line == null ? " is empty" : " is not a recording")
                    + ": give a file as `safca record` wrote it, with one JSON object a line");
        }
        JsonFields header = new JsonFields(json);
        if (header.whole("version") != Recording.VERSION) {
            throw new Failure(file + " is a recording of version " + header.whole("version")
                    + ", and this console reads version " + Recording.VERSION + ": use the console that wrote it");
        }
        return header;
    }

    private void add(JsonFields line) {
        if (line.json().has("format")) {
            throw new Failure(file + ", line " + lines.number()
                    + ": a second recording begins here. Keep each in a file of its own.");
        }
        switch (line.text("type")) {
            case "sample" -> sample(line);
            case "event" -> events.add(RecordedEvent.of(line));
            case "end" -> {
                closed = true;
                if (line.json().has("failure")) {
                    warnings.add("The recording ended early: " + line.text("failure"));
                }
            }
            default -> unknownTypes.add(line.text("type"));
        }
    }

    private void sample(JsonFields line) {
        long time = line.whole("time");
        if (time <= latest) {
            throw new JsonParseException("this sample is no later than the one before");
        }
        latest = time;
        for (JsonElement element : line.array("pools")) {
            JsonFields pool = JsonFields.of(element);
            pools.computeIfAbsent(pool.text("name"), name -> new ArrayList<>())
                    .add(RecordedSample.of(time, pool.json()));
        }
    }

    private @Nullable String next() throws IOException {
        String line;
        do {
            line = lines.next();
        } while (line != null && line.isBlank());
        return line;
    }

    private static @Nullable JsonObject parse(String line) {
        try {
            return JsonParser.parseString(line) instanceof JsonObject json ? json : null;
        } catch (JsonSyntaxException torn) {
            return null;
        }
    }
}
