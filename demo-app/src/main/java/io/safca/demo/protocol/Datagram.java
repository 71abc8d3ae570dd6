package io.safca.demo.protocol;

import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A UDP message: one byte for its verb, then two big-endian numbers. A request is padded to 1 kB, as in the thesis.
 *
 * @param id chosen by the client and repeated in the reply
 * @param thread the id of the thread that served the request; 0 in every other message
 */
public record Datagram(Verb verb, int id, long thread) {
    public static final int REQUEST_BYTES = 1024;
    private static final int HEADER_BYTES = 1 + Integer.BYTES + Long.BYTES;

    /** The first three go to the server, the rest come back. */
    public enum Verb {
        ORDER('O'),
        PING('P'),
        DEADLOCK('X'),
        SERVED('s'),
        DROPPED('d'),
        PONG('p');

        private final byte code;

        Verb(char code) {
            this.code = (byte) code;
        }
    }

    public Datagram(Verb verb, int id) {
        this(verb, id, 0);
    }

    /** Reads a message; empty if the bytes are not one. */
    public static Optional<Datagram> decode(ByteBuffer bytes) {
        if (bytes.remaining() >= HEADER_BYTES) {
            byte code = bytes.get();
            for (Verb verb : Verb.values()) {
                if (verb.code == code) {
                    return Optional.of(new Datagram(verb, bytes.getInt(), bytes.getLong()));
                }
            }
        }
        return Optional.empty();
    }

    public byte[] encode() {
        return ByteBuffer.allocate(verb == Verb.ORDER ? REQUEST_BYTES : HEADER_BYTES)
                .put(verb.code)
                .putInt(id)
                .putLong(thread)
                .array();
    }
}
