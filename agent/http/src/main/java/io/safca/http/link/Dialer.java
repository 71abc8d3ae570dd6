package io.safca.http.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.protocol.Text;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * Opens links. It uses a socket and no HTTP client, since the JDK's cannot read an answer while they write the request, and would
 * follow the application's proxy settings.
 *
 * @param path {@link Frame#NODE_PATH} or {@link Frame#PEER_PATH}
 * @param password is asked for at each attempt, so that a new one needs no restart
 * @param trust null for the JVM's own
 * @param plainHttp whether the password may cross a network without TLS
 */
public record Dialer(
        String path, Callable<String> password, @Nullable SSLContext trust, boolean plainHttp) {
    private static final int CONNECT_MILLIS = 2000;
    private static final int LONGEST_HEAD = 8192;

    /** The two directions of a link, past their HTTP heads. */
    record Streams(DataInputStream in, OutputStream out) {}

    static Socket unconnected() {
        return new Socket(Proxy.NO_PROXY);
    }

    /** Closing {@code socket} ends the link at once, which closing a TLS socket may not. */
    Streams open(Socket socket, URI peer) throws Exception {
        boolean tls = peer.getScheme().equals("https");
        int port = peer.getPort() >= 0 ? peer.getPort() : tls ? 443 : 80;
        InetAddress[] addresses = InetAddress.getAllByName(peer.getHost());
        InetAddress address = oneOf(addresses);
        if (!tls && !plainHttp && !address.isLoopbackAddress()) {
            throw new IOException("it is beyond loopback, where the password would cross the network without TLS;"
                    + " use https://, or set plain-http if the network itself encrypts");
        }
        String login = Base64.getEncoder().encodeToString(("safca:" + password.call()).getBytes(UTF_8));
        socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) Frame.SILENCE.toMillis());
        Socket link = tls ? secure(socket, peer.getHost(), port) : socket;
        link.getOutputStream()
                .write(("POST " + path + " HTTP/1.1\r\nHost: " + peer.getRawAuthority() + "\r\nAuthorization: Basic "
                                + login + "\r\nContent-Length: " + Long.MAX_VALUE + "\r\n\r\n")
                        .getBytes(UTF_8));
        DataInputStream in = new DataInputStream(new BufferedInputStream(link.getInputStream()));
        String status = statusLine(in);
        if (status.startsWith("HTTP/1.1 401")) {
            throw new IOException("it refused the password");
        }
        if (!status.startsWith("HTTP/1.1 200")) {
            throw new IOException("it is no peer: it answered " + Text.quote(status));
        }
        return new Streams(in, link.getOutputStream());
    }

    /** A name may stand for several peers. Those of the family that the JVM prefers are all tried in time. */
    private static InetAddress oneOf(InetAddress[] addresses) {
        List<InetAddress> alike = Stream.of(addresses)
                .filter(each -> each.getClass() == addresses[0].getClass())
                .toList();
        return alike.get(ThreadLocalRandom.current().nextInt(alike.size()));
    }

    private Socket secure(Socket socket, String host, int port) throws IOException, GeneralSecurityException {
        SSLContext context = trust;
        if (context == null) {
            // Not the default context, which would be fixed before the application had set its keys.
            context = SSLContext.getInstance("TLS");
            context.init(null, null, null);
        }
        SSLSocket secure = (SSLSocket) context.getSocketFactory().createSocket(socket, host, port, true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        try {
            secure.startHandshake();
        } catch (SSLHandshakeException e) {
            throw new IOException(
                    "it cannot be trusted (" + e.getMessage() + "); for a certificate of your own, set cacert", e);
        }
        return secure;
    }

    private static String statusLine(DataInputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.length() < LONGEST_HEAD && head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            head.append((char) in.readUnsignedByte());
        }
        return head.toString().lines().findFirst().orElse("");
    }
}
