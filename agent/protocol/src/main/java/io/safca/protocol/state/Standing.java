package io.safca.protocol.state;

import java.util.List;
import java.util.Map;

/**
 * A node among peers.
 *
 * @param joins whether it has the option
 * @param peer empty while it is cut off
 * @param version of the settings that it has; 0 before the first
 * @param drift a line for each way in which it differs from them
 * @param shares its threads of each budget
 */
public record Standing(boolean joins, String peer, long version, List<String> drift, Map<String, Integer> shares) {}
