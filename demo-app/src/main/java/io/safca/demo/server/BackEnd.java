package io.safca.demo.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** What an order waits for. Its times are constant, or log-normal: most of them short, and a few very long. */
final class BackEnd {
    private final long meanNanos;

    /** The deviation of a time's logarithm. */
    private final double sigma;

    private final Random random = new Random(1);

    BackEnd(Duration mean, Duration deviation) {
        meanNanos = mean.toNanos();
        sigma = deviation.isZero() ? 0 : Math.sqrt(Math.log1p(Math.pow((double) deviation.toNanos() / meanNanos, 2)));
    }

    long nextNanos() {
        return Math.round(meanNanos * Math.exp(sigma * random.nextGaussian() - sigma * sigma / 2));
    }

    void await() throws InterruptedException {
        if (sigma == 0) {
            NANOSECONDS.sleep(meanNanos);
            return;
        }
        // Java 17's sleep rounds up to a millisecond, which would raise the mean.
        long end = System.nanoTime() + nextNanos();
        for (long left; (left = end - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
