package io.safca.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Sends a short answer with its length, and a long one in chunks as it is written. */
final class ResponseStream extends OutputStream {
    private static final int LONGEST_BUFFERED = 32 * 1024;

    private final HttpExchange exchange;
    private final int status;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private boolean begun;

    ResponseStream(HttpExchange exchange, int status) {
        this.exchange = exchange;
        this.status = status;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        buffer.write(bytes, from, length);
        if (buffer.size() > LONGEST_BUFFERED) {
            send(/* length= */ 0);
        }
    }

    void finish() throws IOException {
        send(buffer.size());
        exchange.getResponseBody().flush();
    }

    /** To the JDK, a length of 0 means chunks. */
    private void send(int length) throws IOException {
        if (!begun) {
            begun = true;
            exchange.sendResponseHeaders(status, length);
        }
        buffer.writeTo(exchange.getResponseBody());
        buffer.reset();
    }
}
