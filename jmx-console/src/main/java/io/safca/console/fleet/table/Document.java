package io.safca.console.fleet.table;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.safca.console.connection.Pause;
import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One key of the table, as a record. It is stored as JSON, beside the version of its format. */
public final class Document<T> {
    private static final int FORMAT = 1;

    /** Below what etcd takes in one request by default. */
    private static final int MOST_CHARS = 1_000_000;

    /** An update goes on trying for so long, which outlasts the loss of one of etcd's members. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    private final SharedTable table;
    private final String key;
    private final Class<T> type;
    private final T absent;
    private volatile Parsed<T> latest;

    private record Parsed<T>(SharedTable.@Nullable Entry entry, T value) {}

    public Document(SharedTable table, String key, Class<T> type, T absent) {
        this.table = table;
        this.key = key;
        this.type = type;
        this.absent = absent;
        this.latest = new Parsed<>(null, absent);
    }

    /** As this peer's copy has it. */
    public T get() {
        return parsed().value;
    }

    private Parsed<T> parsed() {
        SharedTable.Entry entry = table.get(key);
        Parsed<T> known = latest;
        if (!Objects.equals(entry, known.entry)) {
            known = new Parsed<>(entry, entry == null ? absent : decode(key, entry, type));
            latest = known;
        }
        return known;
    }

    /**
     * Writes what {@code change} makes of the latest value, and returns that. It writes even the same value, which proves that this
     * was the latest. After a write that seemed to fail, {@code change} may be given its own result, and must then return it.
     */
    public T update(UnaryOperator<T> change, SharedTable.@Nullable Term term) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Parsed<T> seen = parsed();
            T next = change.apply(seen.value);
            String text = encode(next, term);
            if (text.length() > MOST_CHARS) {
                throw new Failure(
                        "the fleet's " + key + " would take more than " + MOST_CHARS / 1000 + " kB of the table");
            }
            try {
                if (table.replace(key, seen.entry, text, term)) {
                    return next;
                }
            } catch (Failure e) {
                if (System.nanoTime() - end > 0) {
                    throw new Unconfirmed(e);
                }
                Pause.of(Duration.ofMillis(200));
            }
        }
    }

    /** A leader's write names its term, so that the table's history shows who decided what. */
    public static String encode(Object value, SharedTable.@Nullable Term term) {
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        if (term != null) {
            json.addProperty("term", term.number());
        }
        GSON.toJsonTree(value).getAsJsonObject().asMap().forEach(json::add);
        return GSON.toJson(json);
    }

    public static <T> T decode(String key, SharedTable.Entry entry, Class<T> type) {
        try {
            JsonObject json = JsonParser.parseString(entry.value()).getAsJsonObject();
            if (!new JsonPrimitive(FORMAT).equals(json.get("format"))) {
                throw new JsonParseException(
                        "it is of format " + json.get("format") + ", and this peer reads " + FORMAT);
            }
            return GSON.fromJson(json, type);
        } catch (RuntimeException e) {
            throw new Failure("the table's " + key + " cannot be read, and is left alone: " + Failure.reason(e), e);
        }
    }

    /** The table has not said whether a write was made. */
    public static final class Unconfirmed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unconfirmed(Failure cause) {
            super("the table has not confirmed it: " + cause.getMessage(), cause);
        }
    }
}
