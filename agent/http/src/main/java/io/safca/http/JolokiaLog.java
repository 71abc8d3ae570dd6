package io.safca.http;

import org.jolokia.core.api.LogHandler;
import org.slf4j.Logger;

/** Passes Jolokia's errors to the agent's log, one line each, and keeps its chatter out. */
record JolokiaLog(Logger log) implements LogHandler {
    @Override
    public void error(String message, Throwable cause) {
        log.warn("Jolokia: {}", message);
    }

    @Override
    public void info(String message) {
        log.debug("Jolokia: {}", message);
    }

    @Override
    public void debug(String message) {
        log.trace("Jolokia: {}", message);
    }

    @Override
    public boolean isDebug() {
        return false;
    }
}
