package io.safca.protocol;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a file that a person wrote: UTF-8, or UTF-16 or UTF-32 with a byte order mark. It may be a pipe. */
public final class TextFile {
    public static final String NOT_TEXT = "is not UTF-8 text: save it as UTF-8";

    private TextFile() {}

    /**
     * Reads no further than the limit.
     *
     * @throws NoSuchFileException if there is no such file, since the advice for that depends on the file
     * @throws IOException whose message follows the file's name in a sentence for the operator
     */
    public static String read(Path file, int maxBytes) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(maxBytes + 1);
        } catch (NoSuchFileException e) {
            throw e;
        } catch (IOException e) {
            throw new IOException("cannot be read (" + Text.plain(e.toString()) + ")", e);
        }
        if (bytes.length > maxBytes) {
            throw new IOException("is larger than the limit of " + maxBytes / 1024 + " kB");
        }
        StringWriter text = new StringWriter();
        try {
            decode(new ByteArrayInputStream(bytes)).transferTo(text);
        } catch (CharacterCodingException e) {
            throw new IOException(NOT_TEXT, e);
        }
        if (text.getBuffer().indexOf("\0") >= 0) {
            throw new IOException("is not UTF-8 text, since it has U+0000: save it as UTF-8");
        }
        return text.toString();
    }

    /** As {@link #read(Path, int)}, but each exception's message is a whole sentence, which calls the file {@code name}. */
    public static String read(String name, Path file, int maxBytes) throws IOException {
        try {
            return read(file, maxBytes);
        } catch (NoSuchFileException e) {
            throw new IOException(name + " does not exist", e);
        } catch (IOException e) {
            throw new IOException(name + " " + e.getMessage(), e);
        }
    }

    /** Bytes that are no text give a {@link CharacterCodingException}. */
    public static Reader decode(InputStream bytes) {
        return new YamlUnicodeReader(bytes);
    }
}
