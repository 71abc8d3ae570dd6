package io.safca.pool;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Kind;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An executor as the application has set it up.
 *
 * @param core how many threads it starts before it lets a task wait
 * @param size the most threads that it would start by itself
 * @param capacity its queue's: 0 for a hand-off, {@link Integer#MAX_VALUE} for no bound
 * @param reason why it is of that kind
 */
public record PoolShape(int core, int size, int capacity, Reach reach, Kind kind, String reason) {

    /** The JDK cannot count more workers than this, so a size as large means no limit. */
    public static final int UNLIMITED = (1 << 29) - 1;

    /** How much of an executor's work goes through the agent. */
    public enum Reach {
        /** Workers ask the {@link Router} for every task, so they can be made to stand down. */
        ROUTED,
        /** Workers fetch their own tasks, and tell {@link JobReports}. They can only be added and sent away. */
        REPORTED,
        /** Tasks reach the queue by a way of the executor's own, and are first seen as they start. */
        STARTS_ONLY
    }

    public boolean seesArrivals() {
        return reach != Reach.STARTS_ONLY;
    }

    /** Whether a policy lends it threads only in place of stuck workers, since nothing measures its load. */
    public boolean onlyGetsReplacements() {
        return !seesArrivals() && kind.lendable();
    }

    /** False where each task gets a thread at once, as in a cached pool or on virtual threads. */
    public boolean hasSize() {
        return size < UNLIMITED;
    }

    /** Whether its size and its queue tell how many requests it can take. */
    public boolean boundsRequests() {
        return seesArrivals() && hasSize();
    }

    /** Whether its server rejects a request for which no thread is ready, as Dubbo does. */
    boolean shedsRequests() {
        return kind == Kind.REQUEST && capacity == 0 && hasSize();
    }

    public boolean lendable() {
        return kind.lendable() && hasSize();
    }

    /** The names of those that it can have. */
    public List<String> architectures() {
        return Arrays.stream(Architecture.values())
                .filter(each -> objectionTo(each) == null)
                .map(Architecture::name)
                .toList();
    }

    /** Why the pool cannot have an architecture; null if it can. */
    public @Nullable String objectionTo(Architecture architecture) {
        if (architecture == Architecture.HSHA) {
            return null;
        }
        if (!lendable()) {
            return (kind == Kind.SERIAL ? "it is serial: " : "it is not lendable: ") + reason;
        }
        if (reach != Reach.ROUTED && architecture != Architecture.ELASTIC) {
            return "its workers fetch their own tasks, so it supports only HSHA and ELASTIC";
        }
        return architecture == Architecture.LF && capacity == 0
                ? "its hand-off queue needs every idle worker waiting on it"
                : architecture.lackInJvm();
    }
}
