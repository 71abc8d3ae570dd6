package io.safca.instrument.adapter;

import io.safca.pool.source.Server;
import org.jspecify.annotations.Nullable;

/**
 * Where an executor was made. It holds nothing of the application's, so that it keeps no class loader alive.
 *
 * @param site the class and method that made it, as part of a name
 * @param library who made it, if that is a library whose pool sizes are deliberate
 * @param server the server that made it for its requests, if one did
 * @param ignored whether the agent made it, or RMI, whose pools serve the operator's own connections
 */
public record Origin(
        String site, @Nullable String library, @Nullable Server server, boolean ignored) {}
