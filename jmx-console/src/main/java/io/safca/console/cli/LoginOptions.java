package io.safca.console.cli;

import io.safca.console.connection.Login;
import io.safca.console.connection.Transport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The means to log in at an agent. */
public final class LoginOptions {
    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "A file with the password on its first line. Default: the variable SAFCA_PASSWORD.")
    @Nullable
    public Path passwordFile;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "The user, for a connector that has its own. Default: safca.")
    String user = "safca";

    @Option(
            names = "--cacert",
            paramLabel = "FILE",
            description =
                    "For HTTPS, a PEM file with the agents' certificate or its issuer's. Default: the JVM's trust store.")
    @Nullable
    Path cacert;

    @Option(
            names = "--plain-http",
            description = "Let the password cross a network without TLS, as inside a service mesh.")
    public boolean plainHttp;

    private @Nullable Transport transport;

    /** Reads the password anew each time, since a JVM that restarts may have another. */
    public synchronized Login read() {
        if (transport == null) {
            transport = Transport.of(plainHttp, cacert);
        }
        Login login = passwordFile == null
                ? new Login(user, System.getenv("SAFCA_PASSWORD"))
                : Login.read(user, passwordFile);
        return login.over(transport);
    }
}
