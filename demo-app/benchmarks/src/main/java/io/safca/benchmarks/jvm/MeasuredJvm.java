package io.safca.benchmarks.jvm;

import io.safca.demo.compare.Jars;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that choose the JDK and the agent to measure, and the fresh JVMs that they describe. */
public final class MeasuredJvm {
    /** The option that has the agent manage pools that serve no requests, which it would otherwise only watch. */
    public static final String MANAGE_ALL = "include=*";

    /** The benchmarks and their libraries. */
    public static final String CLASS_PATH = System.getProperty("java.class.path");

    /** A later {@code -Xmx} replaces it. */
    public static final String HEAP_LIMIT = "-Xmx2g";

    @Option(names = "--java", paramLabel = "JDK", description = "Home folder of the JDK to measure on.")
    Path jdk = JavaCommand.THIS_JDK;

    @Option(names = "--agent", paramLabel = "JAR", description = "The agent to measure.")
    Path agent = Project.AGENT_JAR;

    /** The JVM flag that loads the agent with these options, which may be empty. */
    public String agentFlag(String options) {
        return new Jars(Project.DEMO_JAR, agent).javaagent(options);
    }

    /** The start of a command line. */
    public ProcessBuilder java(List<String> flags) {
        return JavaCommand.append(JavaCommand.on(jdk, List.of(HEAP_LIMIT)), flags.toArray(String[]::new));
    }

    /** The command line of one of the benchmarks' own programs. */
    public ProcessBuilder program(Class<?> main, List<String> flags, String... arguments) {
        return JavaCommand.append(JavaCommand.append(java(flags), "-cp", CLASS_PATH, main.getName()), arguments);
    }

    public Platform platform() throws IOException, InterruptedException {
        Outcome outcome = ChildProcess.run(program(Platform.class, List.of()));
        if (outcome.exit() != 0) {
            throw new IOException("the JDK " + jdk + " cannot run the benchmarks: " + outcome.err());
        }
        return JsonResult.read(outcome.out(), Platform.class);
    }

    /** Runs a program that must succeed, and returns its stdout. Its stderr, and so the agent's log, is kept in {@code log}. */
    public static String run(ProcessBuilder program, Duration limit, Path log)
            throws IOException, InterruptedException {
        try (ChildProcess child = ChildProcess.start(program)) {
            try {
                int status = child.awaitExit(limit);
                if (status != 0) {
                    throw new IOException("the JVM ended with status " + status + "; see " + log);
                }
                return child.out();
            } finally {
                Files.writeString(log, child.err());
            }
        }
    }
}
