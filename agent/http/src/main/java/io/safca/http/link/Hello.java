package io.safca.http.link;

import java.util.Map;

/**
 * How a node presents itself.
 *
 * @param secret made at random for this run of the JVM. Peers know the node by its hash, so no other can pass for it.
 * @param labels with its name
 * @param lastResort no peer would have it, so one that has lost the table will do
 * @param stays the peer that it was sent to did not answer, so it is not to be sent on again soon
 */
public record Hello(int protocol, String secret, Map<String, String> labels, boolean lastResort, boolean stays) {}
