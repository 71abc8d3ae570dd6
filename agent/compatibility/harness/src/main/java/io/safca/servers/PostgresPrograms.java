package io.safca.servers;

import com.sun.security.auth.module.UnixSystem;
import io.safca.testkit.ChildProcess;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that holds PostgreSQL's programs. */
public record PostgresPrograms(Path folder) {
    /** PostgreSQL refuses to run as root, so root runs it as nobody. */
    static final boolean ROOT = new UnixSystem().getUid() == 0;

    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    /** Takes Debian's newest, or the one on the {@code PATH}, or installs conda-forge's in a cache folder. */
    public static PostgresPrograms findOrInstall(PrintWriter progress) throws IOException, InterruptedException {
        Path prefix = cache().resolve("safca/postgresql");
        var folders = new ArrayList<Path>();
        if (Files.isDirectory(DEBIAN)) {
            try (Stream<Path> versions = Files.list(DEBIAN)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> folders.add(version.resolve("bin")));
            }
        }
        folders.addAll(searchPath());
        folders.add(prefix.resolve("bin"));
        Optional<Path> found = folders.stream()
                .filter(folder -> Stream.of("initdb", "postgres", "psql")
                        .allMatch(program -> Files.isExecutable(folder.resolve(program))))
                .findFirst();
        return new PostgresPrograms(found.isPresent() ? found.get() : install(prefix, progress));
    }

    /** Root's own home folder is closed to nobody. */
    private static Path cache() {
        String own = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        return Path.of(ROOT ? "/var/cache" : own);
    }

    private static List<Path> searchPath() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> Path.of(folder).toAbsolutePath())
                .toList();
    }

    private static Path install(Path prefix, PrintWriter progress) throws IOException, InterruptedException {
        if (searchPath().stream().noneMatch(folder -> Files.isExecutable(folder.resolve("micromamba")))) {
            throw new IOException("there is no PostgreSQL; install Debian's package postgresql, or micromamba");
        }
        progress.println("Installing PostgreSQL in " + prefix + " ...");
        var create = new ProcessBuilder(
                "micromamba",
                "create",
                "--yes",
                "--quiet",
                "--prefix=" + prefix,
                "--channel=conda-forge",
                "postgresql");
        try (ChildProcess child = ChildProcess.start(create)) {
            if (child.awaitExit(Duration.ofMinutes(10)) != 0) {
                throw new IOException("micromamba could not install PostgreSQL. It printed:\n" + child.output());
            }
        }
        return prefix.resolve("bin");
    }

    /** The command takes none of PostgreSQL's settings from the caller's environment. */
    ProcessBuilder command(String program, String... arguments) {
        var command = new ProcessBuilder(new ArrayList<>());
        if (ROOT) {
            String id = Integer.toString(Postgres.NOBODY);
            command.command().addAll(List.of("setpriv", "--reuid=" + id, "--regid=" + id, "--clear-groups"));
        }
        command.command().add(folder.resolve(program).toString());
        command.command().addAll(List.of(arguments));
        command.environment().keySet().removeIf(name -> name.startsWith("PG"));
        command.environment().put("LC_ALL", "C");
        return command;
    }
}
