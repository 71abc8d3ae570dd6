package io.safca.console.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.console.text.Failure;
import io.safca.protocol.TextFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Who connects. The password is null if the operator gave none. */
public record Login(String user, @Nullable String password, Transport transport) {
    /** For a local connector, which asks for none. */
    public static final Login NONE = new Login("", null);

    private static final int MAX_FILE_BYTES = 64 * 1024;

    public Login(String user, @Nullable String password) {
        this(user, password, Transport.DEFAULT);
    }

    /** Reads the file as the agent does: the first line, without spaces at its ends. */
    public static Login read(String user, Path file) {
        try {
            return TextFile.read(file, MAX_FILE_BYTES)
                    .lines()
                    .findFirst()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .map(password -> new Login(user, password))
                    .orElseThrow(() -> new Failure("password file " + file + " has no password on its first line"));
        } catch (NoSuchFileException e) {
            throw new Failure("password file " + file + " does not exist: the agent logs its path at each start", e);
        } catch (IOException e) {
            throw new Failure("password file " + file + " " + e.getMessage(), e);
        }
    }

    /** As the value of an {@code Authorization} header. */
    public String basic() {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    public Login over(Transport other) {
        return new Login(user, password, other);
    }

    /** Throws a {@link Failure} if a request to the target would show the password to the network. */
    public void requireProtected(Target.Jolokia target) {
        if (password != null
                && !target.url().getScheme().equalsIgnoreCase("https")
                && transport.needsTls(target.url().getHost())) {
            throw Transport.refusal(target, "give its agent a keystore and use https://");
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
