package io.safca.servers;

import io.safca.testkit.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A real server whose agent has a listener. */
record ServerWithListener(SampleProcess server, String address) implements AutoCloseable {
    static final String PASSWORD = "sesame";

    static ServerWithListener start(Path folder, String options) throws IOException {
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        SampleProcess server = SampleProcess.start(
                SampleServer.TOMCAT_11,
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                Project.agent("jmx-delay=0s,port=0,password-file=" + password + options));
        try {
            return new ServerWithListener(server, server.awaitLog("http://(\\S+)/jolokia"));
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** A program on the PATH. */
    static Path program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not on the PATH; .ci/run installs it"));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
