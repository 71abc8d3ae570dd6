package io.safca.servers.unmanaged;

import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;

/** Command lines for the servers on this module's class path. */
final class Servers {
    private Servers() {}

    static ProcessBuilder bare(String mainClass, String... arguments) {
        return JavaCommand.append(
                JavaCommand.java("-Xmx384m", "-cp", System.getProperty("java.class.path"), mainClass), arguments);
    }

    /** The agent has no options. */
    static ProcessBuilder withAgent(String mainClass, String... arguments) {
        ProcessBuilder command = bare(mainClass, arguments);
        command.command().add(1, Project.agent(""));
        return command;
    }
}
