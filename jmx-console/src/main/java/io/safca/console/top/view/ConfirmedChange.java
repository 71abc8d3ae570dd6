package io.safca.console.top.view;

import io.safca.console.top.sample.SampleSource;
import io.safca.protocol.mbean.PoolMXBean;

/** What the operator has asked of a pool, and confirmed. */
public sealed interface ConfirmedChange extends PromptStep {
    /** Returns the agent's answer. */
    String apply(SampleSource source);

    /** The pin has no expiry if the seconds are 0. */
    record Switch(String pool, String architecture, long seconds) implements ConfirmedChange {
        @Override
        public String apply(SampleSource source) {
            return source.invoke(pool, mbean -> mbean.switchTo(architecture, seconds));
        }
    }

    record Resume(String pool) implements ConfirmedChange {
        @Override
        public String apply(SampleSource source) {
            return source.invoke(pool, PoolMXBean::resume);
        }
    }
}
