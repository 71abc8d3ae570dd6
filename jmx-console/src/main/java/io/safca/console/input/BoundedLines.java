package io.safca.console.input;

import io.safca.protocol.TextFile;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The lines of a {@link TextFile} of any length, whose writer may have been stopped in the middle of a character. */
public final class BoundedLines implements Closeable {
    private final LineNumberReader reader;
    private final int maxChars;
    private boolean atEnd;

    public BoundedLines(Path file, int maxChars) throws IOException {
        this.maxChars = maxChars;
        this.reader = new LineNumberReader(new Characters(TextFile.decode(new Bytes(Files.newInputStream(file)))));
    }

    /** Null at the end. */
    public @Nullable String next() throws IOException {
        return reader.readLine();
    }

    /** Of the last line that was read, from 1. */
    public int number() {
        return reader.getLineNumber();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Notes the end of the file. It has no bytes ready, so the decoder hands over what it has before it asks for more. */
    private final class Bytes extends FilterInputStream {
        Bytes(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            atEnd = count < 0;
            return count;
        }

        @Override
        public int available() {
            return 0;
        }
    }

    /** Fails as a line passes the limit, and leaves out half a character at the end. */
    private final class Characters extends FilterReader {
        private int inLine;
        private boolean torn;

        Characters(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count;
            try {
                count = torn ? -1 : in.read(into, offset, length);
            } catch (CharacterCodingException e) {
                torn = atEnd;
                if (torn) {
                    return -1;
                }
                throw new IOException("it " + TextFile.NOT_TEXT);
            }
            for (int i = offset; i < offset + count; i++) {
                inLine = into[i] == '\n' || into[i] == '\r' ? 0 : inLine + 1;
                if (inLine > maxChars) {
                    throw new IOException(
                            "line " + (number() + 1) + " is longer than the limit of " + maxChars + " characters");
                }
            }
            return count;
        }
    }
}
