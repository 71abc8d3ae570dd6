package io.safca.pool;

final class TaskOutcome {
    void requestBegins(String server) {}

    void requestEnds(boolean failed) {}
}
