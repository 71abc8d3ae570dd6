package io.safca.console.commit;

/**
 * What an operator asks of every node.
 *
 * @param pinSeconds how long the script's pins last; 0 for no expiry
 */
public record Proposal(String script, long pinSeconds, String who, String why) {}
