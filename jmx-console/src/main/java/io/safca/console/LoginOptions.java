package io.safca.console;

import io.safca.console.connection.Login;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The means to log in at an agent. */
final class LoginOptions {
    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "A file with the password on its first line. Default: the variable SAFCA_PASSWORD.")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "The user, for a connector that has its own. Default: safca.")
    String user = "safca";

    /** Reads the password anew each time, since a JVM that restarts may have another. */
    Login read() {
        return passwordFile == null ? new Login(user, System.getenv("SAFCA_PASSWORD")) : Login.read(user, passwordFile);
    }
}
