package io.safca.console.fleet.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.ClientBuilder;
import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.safca.console.connection.Login;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach etcd.
 *
 * @param prefix of all the fleet's keys
 * @param login with no password if etcd asks for none
 * @param cacert null for the JVM's trust store
 * @param cert with {@code key}, this peer's own certificate, if etcd asks for one
 */
public record EtcdSettings(
        List<URI> members,
        String prefix,
        Login login,
        @Nullable Path cacert,
        @Nullable Path cert,
        @Nullable Path key) {

    /**
     * These libraries print a stack trace for a connection that is given up, and for a process that was paused. The table reports
     * what matters in its own words. A logger keeps its level only while it is held.
     */
    private static final List<Logger> LIBRARIES =
            Stream.of("io.grpc", "io.netty", "io.vertx").map(Logger::getLogger).toList();

    /** Throws a {@link Failure} for what no retry would mend. */
    void check() {
        for (URI member : members) {
            if (member.getScheme().equals("http") && login.transport().needsTls(member.getHost())) {
                throw new Failure("etcd at " + member + " is beyond loopback and has no TLS: use https://,"
                        + " or give --plain-http if the network itself encrypts");
            }
        }
        var unused = tls();
    }

    /** Its calls fail rather than wait or retry, since the caller has other members to try. */
    Client connect(URI member) {
        LIBRARIES.forEach(logger -> logger.setLevel(Level.OFF));
        ClientBuilder builder = Client.builder()
                .endpoints(member)
                .authority(member.getRawAuthority())
                .maxInboundMessageSize(Integer.MAX_VALUE)
                .waitForReady(false);
        if (member.getScheme().equals("https")) {
            builder.sslContext(tls());
        }
        String password = login.password();
        if (password != null) {
            builder.user(ByteSequence.from(login.user(), UTF_8)).password(ByteSequence.from(password, UTF_8));
        }
        return builder.build();
    }

    private SslContext tls() {
        try {
            SslContextBuilder builder = GrpcSslContexts.forClient();
            if (cacert != null) {
                builder.trustManager(cacert.toFile());
            }
            if (cert != null && key != null) {
                builder.keyManager(cert.toFile(), key.toFile());
            }
            return builder.build();
        } catch (IOException | IllegalArgumentException e) {
            throw new Failure(
                    "etcd's certificates cannot be used (" + e.getMessage()
                            + "): they are PEM files, and the key is PKCS #8",
                    e);
        }
    }
}
