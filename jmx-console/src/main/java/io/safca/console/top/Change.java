package io.safca.console.top;

/** What the operator has asked of a pool, and confirmed. */
sealed interface Change extends Step {
    /** Returns the agent's answer. */
    String apply(Source source);

    /** The pin has no expiry if the seconds are 0. */
    record Switch(String pool, String architecture, long seconds) implements Change {
        @Override
        public String apply(Source source) {
            return source.invoke(pool, "switchTo", architecture, seconds);
        }
    }

    record Resume(String pool) implements Change {
        @Override
        public String apply(Source source) {
            return source.invoke(pool, "resume");
        }
    }
}
