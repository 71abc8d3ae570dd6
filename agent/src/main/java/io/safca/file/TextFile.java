package io.safca.file;

import io.safca.model.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a file that a person wrote: UTF-8, or UTF-16 or UTF-32 with a byte order mark. */
public final class TextFile {
    private TextFile() {}

    /**
     * Reads no further than the limit.
     *
     * @param name what the exception's message, which is for the operator, calls the file
     */
    public static String read(String name, Path file, int maxBytes) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(maxBytes + 1);
        } catch (NoSuchFileException e) {
            throw new IOException(name + " does not exist", e);
        } catch (IOException e) {
            throw new IOException(name + " cannot be read (" + Text.plain(e.toString()) + ")", e);
        }
        if (bytes.length > maxBytes) {
            throw new IOException(name + " is larger than the limit of " + maxBytes / 1024 + " kB");
        }
        StringWriter text = new StringWriter();
        try {
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
        } catch (CharacterCodingException e) {
            throw new IOException(name + " is not UTF-8 text: save it as UTF-8", e);
        }
        if (text.getBuffer().indexOf("\0") >= 0) {
            throw new IOException(name + " is not UTF-8 text, since it has U+0000: save it as UTF-8");
        }
        return text.toString();
    }
}
