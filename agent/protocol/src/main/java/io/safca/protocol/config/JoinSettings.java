package io.safca.protocol.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options with which an agent joins a fleet.
 *
 * @param cacert null for the JVM's trust store
 * @param plainHttp whether plain HTTP is allowed beyond loopback
 */
public record JoinSettings(
        List<URI> peers,
        Map<String, String> labels,
        Path passwordFile,
        @Nullable Path cacert,
        boolean plainHttp) {}
