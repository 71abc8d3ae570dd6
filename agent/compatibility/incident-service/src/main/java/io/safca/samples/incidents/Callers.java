package io.safca.samples.incidents;

import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

/** How many requests are using each dependency, or waiting for it. */
@Component
class Callers {
    static final class CallerCount {
        private final AtomicInteger now = new AtomicInteger();
        private final AtomicInteger peak = new AtomicInteger();

        void enter() {
            peak.accumulateAndGet(now.incrementAndGet(), Math::max);
        }

        void leave() {
            now.decrementAndGet();
        }

        /** The most at once since the last call. */
        int takePeak() {
            return peak.getAndSet(now.get());
        }
    }

    final CallerCount database = new CallerCount();
    final CallerCount partner = new CallerCount();
    final CallerCount cpu = new CallerCount();
}
