package io.safca.testkit;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the checkout and its built programs are. The system property {@code project.root} names the checkout. */
public final class Project {
    public static final Path ROOT =
            Path.of(System.getProperty("project.root", "")).toAbsolutePath().normalize();
    public static final Path AGENT_JAR = ROOT.resolve("agent/target/safca-agent.jar");
    public static final Path CONSOLE_JAR = ROOT.resolve("jmx-console/target/safca.jar");
    public static final Path DEMO_JAR = ROOT.resolve("demo-app/target/safca-demo.jar");

    private Project() {}

    /** Returns the JVM flag that loads the built agent with these options, which may be empty. */
    public static String agent(String options) {
        if (!Files.isRegularFile(AGENT_JAR)) {
            throw new IllegalStateException("there is no " + AGENT_JAR + "; run mvn package in the root folder");
        }
        return "-javaagent:" + AGENT_JAR + (options.isEmpty() ? "" : "=" + options);
    }
}
