package io.safca.testkit;

/** The exit status and the output of a command that has ended. */
public record Outcome(int exit, String out, String err) {}
