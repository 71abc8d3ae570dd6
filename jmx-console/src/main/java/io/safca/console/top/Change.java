package io.safca.console.top;

import io.safca.console.connection.RemoteAgent;

/** What the operator has asked of a pool, and confirmed. */
sealed interface Change extends Step {
    /** Returns the agent's answer. */
    String apply(RemoteAgent agent);

    /** The pin has no expiry if the seconds are 0. */
    record Switch(String pool, String architecture, long seconds) implements Change {
        @Override
        public String apply(RemoteAgent agent) {
            return agent.invoke(pool, "switchTo", architecture, seconds).getAsString();
        }
    }

    record Resume(String pool) implements Change {
        @Override
        public String apply(RemoteAgent agent) {
            return agent.invoke(pool, "resume").getAsString();
        }
    }
}
