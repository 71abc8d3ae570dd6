package io.safca.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.safca.testkit.Waits;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;

/** One HTTP/1.1 connection, for what a client library hides: which connection a request takes, pipelining, and half a body. */
public final class RawConnection implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;

    /** The names of its headers match in any case. */
    public record Response(int status, Map<String, String> headers) {
        /** Whether the server has said that it takes no further request on this connection. */
        public boolean closes() {
            return "close".equalsIgnoreCase(headers.get("Connection"));
        }
    }

    RawConnection(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) Waits.LIMIT.toMillis());
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** The text of a POST with a body of that many bytes. A header is given as {@code Name: value}. */
    public static String post(String path, int bodyLength, String... headers) {
        var text = new StringBuilder("POST " + path + " HTTP/1.1\r\nHost: localhost\r\n");
        for (String header : headers) {
            text.append(header).append("\r\n");
        }
        return text + "Content-Length: " + bodyLength + "\r\n\r\n" + "x".repeat(bodyLength);
    }

    public void write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    /** Waits for the next response, and skips its body. */
    public Response read() throws IOException {
        int status = Integer.parseInt(line().split(" ", -1)[1]);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            headers.put(line.substring(0, colon), line.substring(colon + 1).strip());
        }
        if (headers.containsKey("Transfer-Encoding")) {
            for (int chunk = -1; chunk != 0; line()) {
                chunk = Integer.parseInt(line(), 16);
                in.skipNBytes(chunk);
            }
        } else {
            in.skipNBytes(Long.parseLong(headers.getOrDefault("Content-Length", "0")));
        }
        return new Response(status, headers);
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server closed the connection after \"" + line + "\"");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
