package io.safca.console;

/** How a run of the console ended. */
record Outcome(int exit, String out, String err) {}
