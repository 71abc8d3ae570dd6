package io.safca.console.predict;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Says once a second how far the work is. Work that ends within two seconds says nothing. */
public final class ProgressLine {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    private final Consumer<String> out;
    private final LongSupplier nanoClock;
    private long next;
    private String subject = "";

    public ProgressLine(Consumer<String> out, LongSupplier nanoClock) {
        this.out = out;
        this.nanoClock = nanoClock;
        next = nanoClock.getAsLong() + 2 * SECOND;
    }

    public void begin(String what, int number, int count) {
        subject = what + " " + number + " of " + count;
    }

    void at(int threads, int percent) {
        long now = nanoClock.getAsLong();
        if (now - next >= 0) {
            next = now + SECOND;
            out.accept(subject + ": simulating a size of " + threads + ", " + percent + "%");
        }
    }
}
