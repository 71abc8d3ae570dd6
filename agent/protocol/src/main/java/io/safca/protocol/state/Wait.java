package io.safca.protocol.state;

import io.safca.protocol.Text;
import java.util.Objects;

/**
 * Workers that spend their time in one place. No text in it has a literal, a query string, a header or a credential.
 *
 * @param endpoint or the job of a scheduled pool; empty if there is neither
 * @param frame the innermost one that is the application's own
 * @param target what the {@link Kind} names; empty if that is not known
 * @param holdsConnection whether they have taken a connection from a data source
 */
public record Wait(Kind kind, String endpoint, String frame, String target, int workers, boolean holdsConnection) {
    /** What the workers wait for, and so what their {@code target} is. */
    public enum Kind {
        /** A lock and its owner, in or behind a cycle. */
        DEADLOCK,
        /** A task in their own pool's queue. The target is the method that waits. */
        OWN_TASK,
        /** A lock, its owner, and where that is. */
        LOCK,
        /** A host and port. */
        HOST,
        /** An SQL statement. */
        STATEMENT,
        /** The class of a data source. */
        CONNECTION_POOL,
        /** Nothing: they compute. The target is the method that the frame calls. */
        CPU,
        /** The method that waits. */
        OTHER
    }

    public Wait {
        Objects.requireNonNull(kind);
        endpoint = Text.plain(endpoint);
        frame = Text.plain(frame);
        target = Text.plain(target);
    }

    public Wait withWorkers(int count) {
        return new Wait(kind, endpoint, frame, target, count, holdsConnection);
    }

    /** As in {@code 50 workers of GET /quote waiting at com.acme.Partner.quote(Partner.java:31) for partner:443}. */
    public String describe() {
        return Text.count(workers, "worker")
                + (endpoint.isEmpty() ? "" : " of " + endpoint)
                + (kind == Kind.CPU ? " running at " : " waiting at ")
                + frame
                + awaited();
    }

    private String awaited() {
        String call = target.isEmpty() ? "" : " in " + target;
        return switch (kind) {
            case DEADLOCK -> " for " + target + " (deadlock)";
            case OWN_TASK -> call + ", for a task in this pool's queue";
            case LOCK, HOST -> " for " + target;
            case STATEMENT -> target.isEmpty() ? " for an SQL statement" : " for the statement " + target;
            case CONNECTION_POOL -> " for a connection from " + target;
            case CPU, OTHER -> call;
        };
    }
}
