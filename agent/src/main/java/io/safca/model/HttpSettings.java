package io.safca.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The options of the listener.
 *
 * @param port 0 picks a free one
 * @param passwordFile null generates a password, in a file that only the JVM's user can read
 * @param keystore null for plain HTTP
 * @param plainHttp whether plain HTTP is allowed beyond loopback
 */
public record HttpSettings(
        String host,
        int port,
        @Nullable Path passwordFile,
        @Nullable Path keystore,
        @Nullable Path keystorePasswordFile,
        boolean plainHttp) {}
