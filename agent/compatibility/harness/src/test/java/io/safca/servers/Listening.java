package io.safca.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real server whose agent has a listener. */
record Listening(Server server, String address) implements AutoCloseable {
    static final String PASSWORD = "sesame";

    static Listening start(Path folder, String options) throws IOException, InterruptedException {
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        Server server = Server.start(
                Sample.TOMCAT_11,
                "-XX:TieredStopAtLevel=1",
                Project.AGENT + "=jmx-delay=0s,port=0,password-file=" + password + options);
        try {
            Pattern line = Pattern.compile("http://(\\S+)/jolokia");
            Waits.until("the listener", () -> line.matcher(server.log()).find());
            return new Listening(
                    server,
                    line.matcher(server.log())
                            .results()
                            .findFirst()
                            .orElseThrow()
                            .group(1));
        } catch (IOException | InterruptedException | RuntimeException e) {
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
    public void close() {
        server.close();
    }
}
