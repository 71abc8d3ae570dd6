package io.safca.protocol.config;

import java.io.IOException;
import java.net.InetSocketAddress;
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
        boolean plainHttp) {

    /** Where the listener would be. Throws if it may not be there. */
    public InetSocketAddress address() throws IOException {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IOException("host " + host + " is not known");
        }
        if (keystore == null && !plainHttp && !address.getAddress().isLoopbackAddress()) {
            throw new IOException("host " + host
                    + " is beyond loopback, where the password would cross the network without TLS;"
                    + " set keystore, or set plain-http if the network itself encrypts");
        }
        return address;
    }
}
