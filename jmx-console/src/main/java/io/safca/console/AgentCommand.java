package io.safca.console;

import io.safca.console.connection.Failure;
import io.safca.console.connection.Login;
import io.safca.console.connection.RemoteAgent;
import io.safca.console.connection.Target;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that asks one agent. It holds the target, and the means to log in there. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class AgentCommand extends ReportingCommand {
    @Parameters(index = "0", paramLabel = "TARGET", description = "A pid, a Jolokia URL or a service:jmx: URL.")
    Target target;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "A file with the password on its first line. Default: the variable SAFCA_PASSWORD.")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            defaultValue = "safca",
            description = "The user, for a JMX connector that has its own. Default: ${DEFAULT-VALUE}.")
    String user;

    abstract Report ask(RemoteAgent agent);

    @Override
    final Report report() {
        try (RemoteAgent agent = openAgent()) {
            return ask(agent);
        }
    }

    /** Reads the password anew each time, since a JVM that restarts may have another. */
    final RemoteAgent openAgent() {
        String password = passwordFile == null ? System.getenv("SAFCA_PASSWORD") : readPassword(passwordFile);
        return RemoteAgent.connect(target, new Login(user, password), timeout);
    }

    static List<String> noPools(RemoteAgent agent) {
        return List.of("No pools: " + agent.whyNoPools() + ".");
    }

    /** Reads the file as the agent does: the first line, without a byte order mark or spaces at its ends. */
    private static String readPassword(Path file) {
        try {
            return Files.readString(file)
                    .replaceFirst("^\uFEFF", "")
                    .lines()
                    .findFirst()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .orElseThrow(() -> new Failure("password file " + file + " has no password on its first line"));
        } catch (NoSuchFileException e) {
            throw new Failure("password file " + file + " does not exist: the agent logs its path at each start", e);
        } catch (CharacterCodingException e) {
            throw new Failure("password file " + file + " is not UTF-8 text", e);
        } catch (IOException e) {
            throw new Failure("password file " + file + " cannot be read (" + e + ")", e);
        }
    }
}
