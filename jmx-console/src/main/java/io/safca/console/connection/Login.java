package io.safca.console.connection;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Who connects. The password is null if the operator gave none. */
public record Login(String user, @Nullable String password) {
    /** For a local connector, which asks for none. */
    static final Login NONE = new Login("", null);

    /** Reads the file as the agent does: the first line, without a byte order mark or spaces at its ends. */
    public static Login read(String user, Path file) {
        try {
            return Files.readString(file)
                    .replaceFirst("^\uFEFF", "")
                    .lines()
                    .findFirst()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .map(password -> new Login(user, password))
                    .orElseThrow(() -> new Failure("password file " + file + " has no password on its first line"));
        } catch (NoSuchFileException e) {
            throw new Failure("password file " + file + " does not exist: the agent logs its path at each start", e);
        } catch (CharacterCodingException e) {
            throw new Failure("password file " + file + " is not UTF-8 text", e);
        } catch (IOException e) {
            throw new Failure("password file " + file + " cannot be read (" + e + ")", e);
        }
    }

    Failure refusedBy(Target target) {
        return new Failure(
                password == null
                        ? target + " needs a password: give --password-file FILE or set SAFCA_PASSWORD"
                        : target + " refused the password of user " + user
                                + ": check --password-file or SAFCA_PASSWORD (a generated password changes at each start)");
    }

    @Override
    public String toString() {
        return user;
    }
}
