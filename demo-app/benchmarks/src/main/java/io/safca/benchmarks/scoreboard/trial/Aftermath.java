package io.safca.benchmarks.scoreboard.trial;

/**
 * What followed an overload.
 *
 * @param lastMissMillis how long after its end the last task arrived that was not in time, or zero
 * @param notAnsweredOnce of all the run's tasks. A rejection is an answer.
 */
public record Aftermath(double lastMissMillis, int notAnsweredOnce) {}
