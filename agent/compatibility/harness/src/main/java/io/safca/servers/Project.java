package io.safca.servers;

import java.nio.file.Path;

/** Where the built programs are. They all run on this JVM's JDK. */
public final class Project {
    static final Path ROOT = Path.of(System.getProperty("project.root", "")).toAbsolutePath();
    static final String JAVA = System.getProperty("java.home") + "/bin/java";
    static final String CONSOLE = ROOT + "/jmx-console/target/safca.jar";

    /** The JVM option that starts the agent, with its defaults. */
    public static final String AGENT = "-javaagent:" + ROOT + "/agent/target/safca-agent.jar";

    private Project() {}
}
