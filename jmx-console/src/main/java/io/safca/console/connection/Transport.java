package io.safca.console.connection;

import io.safca.console.text.Failure;
import io.safca.http.TrustedCertificates;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * What protects a password on its way.
 *
 * @param plainHttp whether it may cross a network without TLS
 * @param trust for HTTPS; null for the JVM's own
 */
public record Transport(boolean plainHttp, @Nullable SSLContext trust) {
    public static final Transport DEFAULT = new Transport(false, null);

    /** With no {@code cacert}, it has the JVM's trust store. */
    public static Transport of(boolean plainHttp, @Nullable Path cacert) {
        try {
            return new Transport(plainHttp, cacert == null ? null : TrustedCertificates.read(cacert));
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }

    public HttpClient httpClient() {
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        return (trust == null ? builder : builder.sslContext(trust)).build();
    }

    /** A name is on loopback only if all of its addresses are. */
    public boolean needsTls(@Nullable String host) {
        try {
            return !plainHttp
                    && (host == null
                            || !Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress));
        } catch (UnknownHostException e) {
            return true;
        }
    }

    static Failure refusal(Target target, String remedy) {
        return new Failure("the password is not sent to " + target + ", which is beyond loopback and has no TLS: "
                + remedy + ", or give --plain-http if the network itself encrypts");
    }
}
