package io.safca.console.connection;

import io.safca.console.text.Failure;
import java.net.InetAddress;
import java.net.UnknownHostException;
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

    /** A name is on loopback only if all of its addresses are. */
    boolean needsTls(@Nullable String host) {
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
