package io.safca.pool.limit;

import io.safca.protocol.Nanos;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The heap that is free after a collection. It reads the runtime at the first look after each one, so it errs low by what has
 * been allocated since. Its monitor guards its fields.
 */
public final class FreeHeap {
    public static final FreeHeap OF_JVM = new FreeHeap();

    private static final long WINDOW = 30 * Nanos.SECOND;

    /** Cleared by the next collection. */
    private WeakReference<@Nullable Object> sentinel = new WeakReference<>(null);

    private long lastSeen;
    private long latest;
    private long mostInWindow;
    private long mostInWindowBefore;
    private long windowBegan;

    /**
     * Bytes.
     *
     * @param heap the most that it may grow to
     * @param latest free after the last collection, beside the tasks that ran then
     * @param most free after the best of the recent ones, which is nearest to the heap with no task in it
     */
    public record Reading(long heap, long latest, long most) {}

    public synchronized Reading read(long now) {
        Runtime runtime = Runtime.getRuntime();
        long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
        if (sentinel.refersTo(null) || free > lastSeen) {
            sentinel = new WeakReference<>(new Object());
            latest = free;
        }
        lastSeen = free;
        if (now - windowBegan > WINDOW) {
            mostInWindowBefore = now - windowBegan > 2 * WINDOW ? 0 : mostInWindow;
            mostInWindow = 0;
            windowBegan = now;
        }
        mostInWindow = Math.max(mostInWindow, latest);
        return new Reading(runtime.maxMemory(), latest, Math.max(mostInWindow, mostInWindowBefore));
    }
}
