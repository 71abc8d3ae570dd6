package io.safca.servers;

import static java.util.stream.Collectors.joining;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Has Maven gather each version of a server with its sample, all in one run, below {@code agent/compatibility/target/runtimes}. */
public final class Runtimes {
    private static final Path COMPATIBILITY = Project.ROOT.resolve("agent/compatibility");
    static final Path SOURCES = COMPATIBILITY.resolve("runtimes");
    private static final Path BUILT = COMPATIBILITY.resolve("target/runtimes");

    /** A first run downloads every server. */
    private static final Duration LIMIT = Duration.ofMinutes(20);

    private static final String CHILD = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <parent>
                <groupId>io.safca</groupId>
                <artifactId>safca-runtime-%s</artifactId>
                <version>%s</version>
                <relativePath>%s</relativePath>
              </parent>
              <artifactId>%s</artifactId>
              <properties><server.version>%s</server.version></properties>
              <dependencies>%s</dependencies>
            </project>
            """;
    private static final String DEPENDENCY =
            "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>";
    private static final String AGGREGATOR = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <parent>
                <groupId>io.safca</groupId>
                <artifactId>safca-servers</artifactId>
                <version>%s</version>
                <relativePath>../..</relativePath>
              </parent>
              <artifactId>runtimes</artifactId>
              <packaging>pom</packaging>
              <modules>%s</modules>
            </project>
            """;

    private Runtimes() {}

    /** Builds those that {@link SampleServer#selected} gives for the argument. */
    public static void main(String[] args) throws IOException {
        build(SampleServer.selected(args[0]));
    }

    /** Builds it if need be, and returns its {@code target} folder. */
    static Path of(SampleServer server) throws IOException {
        build(List.of(server));
        return folder(server).resolve("target");
    }

    private static synchronized void build(List<SampleServer> servers) throws IOException {
        long changed = lastChange(COMPATIBILITY.toFile());
        List<SampleServer> outdated = servers.stream()
                .filter(server -> Files.isDirectory(server.product().runtime()))
                .filter(server -> stamp(server).toFile().lastModified() < changed)
                .toList();
        if (outdated.isEmpty()) {
            return;
        }
        String version = Files.readString(SOURCES.resolve("pom.xml")).replaceFirst("(?s).*?<version>(.*?)<.*", "$1");
        for (SampleServer server : outdated) {
            Files.writeString(Files.createDirectories(folder(server)).resolve("pom.xml"), pom(server, version));
        }
        String modules = outdated.stream().map("<module>%s</module>"::formatted).collect(joining());
        Files.writeString(BUILT.resolve("pom.xml"), AGGREGATOR.formatted(version, modules));
        runMaven();
        for (SampleServer server : outdated) {
            Files.createFile(stamp(server));
        }
    }

    private static String pom(SampleServer server, String projectVersion) {
        Path runtime = server.product().runtime();
        return CHILD.formatted(
                runtime.getFileName(),
                projectVersion,
                folder(server).relativize(runtime),
                server,
                server.version(),
                server.overrides().stream()
                        .map(library -> library.replaceFirst("(.+):(.+):(.+)", DEPENDENCY))
                        .collect(joining()));
    }

    private static void runMaven() throws IOException {
        var maven = new ProcessBuilder(
                        "mvn",
                        "--batch-mode",
                        "--quiet",
                        "--fail-at-end",
                        "-Dquick",
                        "-Dmaven.test.skip",
                        "clean",
                        "package")
                .directory(BUILT.toFile());
        try (ChildProcess build = ChildProcess.start(maven)) {
            if (build.awaitExit(LIMIT) != 0) {
                throw new IOException("Maven could not build " + BUILT + ":\n" + build.output());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while Maven built " + BUILT);
        }
    }

    /** When a pom, a source or a class of a sample, a runtime or the table was last written. Jars are left out, since every build writes them. */
    private static long lastChange(File file) {
        File[] children = file.listFiles(child -> file.getName().equals("target")
                ? child.getName().equals("classes")
                : !child.getName().equals("tests"));
        return children == null
                ? file.lastModified()
                : Stream.of(children).mapToLong(Runtimes::lastChange).max().orElse(0);
    }

    private static Path folder(SampleServer server) {
        return BUILT.resolve(server.toString());
    }

    private static Path stamp(SampleServer server) {
        return folder(server).resolve("target/built");
    }
}
