package io.safca.benchmarks.scoreboard.workload;

import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The dimensions that all rows share.
 *
 * @param size the fixed pool's threads
 * @param runTimeMillis a task's mean run time when nothing slows it
 * @param peak demand under overload as a multiple of the fixed pool's capacity, or null for each row's own
 * @param length a factor on the length of every phase
 */
public record LoadScale(
        int size, long runTimeMillis, @Nullable Double peak, double length) {
    public LoadScale {
        require(size >= 2 && size <= 500, "the pool's size must be from 2 to 500");
        require(runTimeMillis >= 2 && runTimeMillis <= 2000, "the run time must be from 2ms to 2s");
        require(peak == null || (peak >= 1 && peak <= 6), "the peak must be from 1 to 6");
        require(length >= 0.1 && length <= 100, "the length must be from 0.1 to 100");
    }

    public long runNanos() {
        return TimeUnit.MILLISECONDS.toNanos(runTimeMillis);
    }

    /** How long after its planned arrival a task may finish, and still score. */
    public long deadlineNanos() {
        return 10 * runNanos();
    }

    /** The unit of phase lengths: 20 run times, but at least a second. */
    public long beatNanos() {
        return Math.round(length * Math.max(20.0 * runNanos(), 1e9));
    }

    /** A name for files. */
    public String slug() {
        return "size" + size + "-" + runTimeMillis + "ms" + (peak == null ? "" : "-peak" + plain(peak))
                + (length == 1 ? "" : "-length" + plain(length));
    }

    @Override
    public String toString() {
        return size + " threads, " + runTimeMillis + " ms tasks" + (peak == null ? "" : ", peak " + plain(peak) + "x")
                + (length == 1 ? "" : ", length " + plain(length) + "x");
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
