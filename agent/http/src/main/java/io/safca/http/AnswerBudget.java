package io.safca.http;

import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import java.lang.reflect.Array;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.management.Attribute;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;

/**
 * The heap that one answer may take, which is the application's. Jolokia builds a whole answer before it writes any, so one that outgrows the
 * limit is given up. Large answers also take turns, while small ones, such as that of the kill switch, never wait.
 */
final class AnswerBudget implements AutoCloseable {
    private static final long SMALL = 64 * 1024;
    private static final long MEBIBYTE = 1024 * 1024;

    /** A sixteenth of the heap, as far as that is between 4 and 128 MiB. */
    static final long LIMIT =
            Math.max(4 * MEBIBYTE, Math.min(128 * MEBIBYTE, Runtime.getRuntime().maxMemory() / 16));

    /** About what Jolokia holds for an entry in a JSON object, and for the name of an MBean. */
    private static final int VALUE_BYTES = 100;

    private static final int NAME_BYTES = 250;

    private final Semaphore turns;
    private final Duration patience;
    private boolean hasTurn;
    private long spent;
    private @Nullable Refusal refusal;

    /** An error, since after an exception Jolokia would go on to a pattern's next MBean. */
    static final class Refusal extends Error {
        private static final long serialVersionUID = 1;

        private final int status;

        Refusal(int status, String reason) {
            super(reason, null, false, false);
            this.status = status;
        }

        HttpReply reply() {
            return HttpReply.refusal(status, String.valueOf(getMessage()));
        }
    }

    AnswerBudget(Semaphore turns, Duration patience) {
        this.turns = turns;
        this.patience = patience;
    }

    /** Before each call of an MBean. So a request for one call always has its answer. */
    void check() {
        requireNotRefused();
        if (spent > LIMIT) {
            throw refuse(
                    HTTP_ENTITY_TOO_LARGE,
                    "The answer would take more than " + LIMIT / MEBIBYTE + " MiB of the application's heap:"
                            + " ask for fewer MBeans or attributes at a time");
        }
        if (spent > SMALL) {
            awaitTurn();
        }
    }

    /** Jolokia catches a refusal, and goes on to a bulk's next request. */
    void requireNotRefused() {
        if (refusal != null) {
            throw refusal;
        }
    }

    /** Before work that may take much memory at once. */
    void awaitTurn() {
        try {
            hasTurn = hasTurn || turns.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!hasTurn) {
            throw refuse(HTTP_UNAVAILABLE, "Other large answers are being sent: try again");
        }
    }

    private Refusal refuse(int status, String reason) {
        refusal = new Refusal(status, reason);
        return refusal;
    }

    void spendOn(@Nullable Object result) {
        spend(bytesOf(result));
    }

    void spendOnValues(int values) {
        spend((long) values * VALUE_BYTES);
    }

    /** It gives the turn back if the answer is still small. */
    private void spend(long bytes) {
        spent += bytes;
        if (spent <= SMALL) {
            close();
        }
    }

    private static long bytesOf(@Nullable Object value) {
        if (value instanceof String text) {
            return VALUE_BYTES + 2L * text.length();
        } else if (value instanceof ObjectName) {
            return NAME_BYTES;
        } else if (value instanceof Attribute attribute) {
            return bytesOf(attribute.getValue());
        } else if (value instanceof CompositeData composite) {
            return bytesOf(composite.values());
        } else if (value instanceof TabularData table) {
            return bytesOf(table.values());
        } else if (value instanceof Collection<?> all) {
            return VALUE_BYTES + all.stream().mapToLong(AnswerBudget::bytesOf).sum();
        }
        long bytes = VALUE_BYTES;
        for (int i = 0; value != null && value.getClass().isArray() && i < Array.getLength(value); i++) {
            bytes += bytesOf(Array.get(value, i));
        }
        return bytes;
    }

    @Override
    public void close() {
        if (hasTurn) {
            hasTurn = false;
            turns.release();
        }
    }
}
