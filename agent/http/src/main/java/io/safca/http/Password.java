package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.protocol.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The password of the one HTTP user, and where it is kept. */
final class Password {
    static final String USER = "safca";

    private static final String SCHEME = "Basic ";
    private static final int MAX_FILE_BYTES = 64 * 1024;
    private static final int GENERATED_BYTES = 16;

    private final byte[] credentials;
    private final String source;
    private final boolean generated;

    private Password(String password, String source, boolean generated) {
        this.credentials = (USER + ":" + password).getBytes(UTF_8);
        this.source = source;
        this.generated = generated;
    }

    static Password read(Path file) throws IOException {
        return new Password(firstLine("password-file", file), file.toString(), false);
    }

    static Password ofVariable(String password) throws IOException {
        if (password.isBlank()) {
            throw new IOException("SAFCA_PASSWORD is blank");
        }
        return of(password, "SAFCA_PASSWORD");
    }

    static Password of(String password, String source) {
        return new Password(password, source, false);
    }

    /** Takes the file's first line, without the spaces that editors and shells add at its ends. */
    static String firstLine(String option, Path file) throws IOException {
        String password = TextFile.read(option + " " + file, file, MAX_FILE_BYTES)
                .lines()
                .findFirst()
                .orElse("")
                .strip();
        if (password.isEmpty()) {
            throw new IOException(option + " " + file + " has no password on its first line");
        }
        return password;
    }

    static Password generate() throws IOException {
        byte[] random = new byte[GENERATED_BYTES];
        new SecureRandom().nextBytes(random);
        String password = HexFormat.of().formatHex(random);
        try {
            // On a POSIX file system, a temporary file is its owner's alone from the moment it exists.
            Path file = Files.createTempFile("safca-", ".password");
            file.toFile().deleteOnExit();
            Files.writeString(file, password + "\n");
            return new Password(password, file.toString(), true);
        } catch (IOException e) {
            throw new IOException("a generated password cannot be saved (" + e + "); set password-file", e);
        }
    }

    /** A file's path, or a variable's name. */
    String source() {
        return source;
    }

    /** Whether an {@code Authorization} header names the user and the password. Compares in constant time. */
    boolean admits(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return false;
        }
        try {
            byte[] offered = Base64.getDecoder()
                    .decode(authorization.substring(SCHEME.length()).strip());
            return MessageDigest.isEqual(offered, credentials);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    /** Deletes the file, if it was generated. */
    void discard() throws IOException {
        if (generated) {
            Files.deleteIfExists(Path.of(source));
        }
    }
}
