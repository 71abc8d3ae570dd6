package io.safca.http.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;

/**
 * One message on a link.
 *
 * <p>A link is one HTTP request and its answer, whose bodies never end and consist of frames. So it shares a peer's port, TLS and
 * login with everything else, and the node needs nothing but a socket.
 *
 * @param id pairs a request with its answer, and a ping with its pong
 * @param to see {@link Kind}; otherwise empty
 */
public record Frame(Kind kind, long id, String to, String text) {
    /** It rises only when an older peer or node would misread a frame. */
    public static final int PROTOCOL = 1;

    /** Where nodes open their links, and where peers open those among themselves. */
    public static final String NODE_PATH = "/join";

    public static final String PEER_PATH = "/peer";

    public static final Duration PING_EVERY = Duration.ofSeconds(1);

    /** Either end gives a link up when it has heard nothing for so long, and never sooner. */
    public static final Duration SILENCE = Duration.ofSeconds(4);

    /** A snapshot of 500 pools with their endpoints is the largest. */
    static final int MOST_BYTES = 32 * 1024 * 1024;

    /** Each goes by its place here, so a new one comes last. */
    public enum Kind {
        /** From the node, first: a {@link Hello}. */
        HELLO,
        /** From the peer: the node has the fleet's settings. */
        WELCOME,
        /** From the peer, last: why the node is to go, and {@code to} which peer, if it matters. */
        LEAVE,
        /** From the peer, with the URLs of all peers between spaces. */
        PING,
        PONG,
        /** From the peer: a Jolokia request. Between peers, {@code to} is the name of the node that it is for. */
        REQUEST,
        ANSWER,
        /** In place of an answer: why there is none. */
        FAILURE
    }

    public Frame(Kind kind, long id, String text) {
        this(kind, id, "", text);
    }

    public static Frame read(DataInputStream in) throws IOException {
        int kind = in.readUnsignedByte();
        long id = in.readLong();
        String to = in.readUTF();
        int length = in.readInt();
        if (kind >= Kind.values().length || length < 0 || length > MOST_BYTES) {
            throw new IOException("it does not speak this version's protocol");
        }
        byte[] text = in.readNBytes(length);
        if (text.length < length) {
            throw new EOFException();
        }
        return new Frame(Kind.values()[kind], id, to, new String(text, UTF_8));
    }

    @SuppressWarnings("EnumOrdinal")
    public void write(DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > MOST_BYTES) {
            new Frame(Kind.FAILURE, id, "the answer is larger than " + MOST_BYTES + " bytes").write(out);
            return;
        }
        out.writeByte(kind.ordinal());
        out.writeLong(id);
        out.writeUTF(to);
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
