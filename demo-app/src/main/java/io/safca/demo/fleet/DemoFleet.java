package io.safca.demo.fleet;

import io.safca.demo.compare.Jars;
import io.safca.demo.compare.ServerProcess;
import io.safca.demo.database.SimulatedDatabase;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One peer, and servers that join it and share a database. That turns slow now and then, which gives them one incident. */
public final class DemoFleet implements AutoCloseable {
    private static final int RATE = 40;
    private static final Duration QUERY = Duration.ofMillis(100);
    private static final int SLOWDOWN = 30;
    private static final Duration WELL_FOR = Duration.ofSeconds(40);
    private static final Duration WELL_AT_FIRST = Duration.ofSeconds(15);
    private static final Duration SLOW_FOR = Duration.ofSeconds(20);

    private final Path folder = Files.createTempDirectory("safca-fleet-");
    private final Path password = folder.resolve("password");
    private final List<ChildProcess> processes = new ArrayList<>();
    private final List<InetSocketAddress> servers = new ArrayList<>();
    private final SimulatedDatabase database = SimulatedDatabase.start(0, QUERY, SimulatedDatabase.NO_KNEE);

    public DemoFleet() throws IOException {}

    /** Returns once every node has joined. */
    public void start(Jars jars, Path console, int port, int nodes, PrintWriter out) throws IOException {
        String secret = UUID.randomUUID().toString().substring(0, 8);
        Files.writeString(password, secret + "\n");
        String url = launch(JavaCommand.java(
                        "-Xmx256m",
                        "-jar",
                        console.toString(),
                        "fleet",
                        "serve",
                        "--port=" + port,
                        "--state=" + folder.resolve("state"),
                        "--password-file=" + password))
                .awaitOutput("This peer is at (\\S+)\\. ");
        List<ServerProcess> started = new ArrayList<>();
        for (int i = 1; i <= nodes; i++) {
            String agent = jars.javaagent("join=" + url + ",password-file=" + password + ",labels=name=web-" + i
                    + ";zone=" + (i % 2 == 1 ? "east" : "west"));
            started.add(new ServerProcess(launch(JavaCommand.append(
                    ServerProcess.command(JavaCommand.java("-Xmx128m", agent), jars.demo()),
                    "--threads=20",
                    "--queue=200",
                    "--database=127.0.0.1:" + database.port()))));
        }
        for (ServerProcess server : started) {
            servers.add(server.address(Protocol.UDP));
            server.child().awaitOutput("Joined the peer");
        }
        out.printf("""
                %d nodes have joined the peer. Its dashboard is at %s/ (user safca, password %s).
                In another terminal, try:

                  fleet() { java -jar '%s' fleet "$@" --peer %2$s --password-file '%s'; }
                  fleet status
                  fleet set orders:ceiling=60 --label zone=east --why 'a test'
                  fleet budget orders --threads 90
                  fleet history

                Ctrl-C ends it all.
                """, nodes, url, secret, console, password);
        out.flush();
    }

    private ChildProcess launch(ProcessBuilder command) throws IOException {
        ChildProcess process = ChildProcess.start(command, folder.resolve(processes.size() + ".log"));
        synchronized (processes) {
            processes.add(process);
        }
        return process;
    }

    /** Sends each server a steady load for that long. */
    public void run(Duration length, PrintWriter out) throws InterruptedException {
        for (int i = 0; i < servers.size(); i++) {
            ArrivalSchedule schedule =
                    ArrivalSchedule.poisson(List.of(new LoadPhase(LoadPhase.PhaseKind.CALM, length, RATE)), i + 1);
            InetSocketAddress server = servers.get(i);
            Thread load = new Thread(() -> send(schedule, server, out), "load");
            load.setDaemon(true);
            load.start();
        }
        long end = System.nanoTime() + length.toNanos();
        Duration next = WELL_AT_FIRST;
        for (boolean slow = true; ; slow = !slow) {
            TimeUnit.NANOSECONDS.sleep(Math.min(end - System.nanoTime(), next.toNanos()));
            if (System.nanoTime() - end >= 0) {
                return;
            }
            database.slowDown(slow ? SLOWDOWN : 1);
            next = slow ? SLOW_FOR : WELL_FOR;
            out.println(slow ? "The database has turned slow." : "The database is well again.");
        }
    }

    private static void send(ArrivalSchedule schedule, InetSocketAddress server, PrintWriter out) {
        try {
            var unused = LoadGenerator.run(
                    schedule, Protocol.UDP, server, Duration.ZERO, new Progress(new PrintWriter(Writer.nullWriter())));
        } catch (IOException | InterruptedException e) {
            out.println("The load on " + server + " has ended: " + e);
        }
    }

    /** It may be called twice, and as the JVM shuts down. */
    @Override
    public void close() throws IOException {
        synchronized (processes) {
            processes.forEach(ChildProcess::kill);
            database.close();
            if (Files.exists(folder)) {
                try (Stream<Path> files = Files.walk(folder)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(file);
                    }
                }
            }
        }
    }
}
