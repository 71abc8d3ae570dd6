package io.safca.benchmarks.fleet.supervise;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.testkit.ChildProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The real {@code safca fleet supervise --act}. Its commands are calls of curl, which this class passes on to the tier. */
final class SupervisorProcess implements Provisioner {
    private final Tier tier;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer control;
    private final ChildProcess console;

    SupervisorProcess(ProcessGroup processes, Tier tier, Haproxy balancer) throws IOException {
        this.tier = tier;
        control = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        control.createContext("/", this::obey);
        control.setExecutor(threads);
        control.start();
        String settings = """
                version: 1
                sla: {availability: 97%%, response: %dms}
                nodes: {min: %d, max: %d}
                timing: {round: %dms, settle: %dms, grace: 4s, quiet: 9s, drain: 3s}
                probes: {local: "{label.app}/local", dependent: "{label.app}/order", pool: orders, slow: %dms}
                balancer: {url: "%s", log: '%s'}
                commands:
                """.formatted(
                                LoadAndFaults.SLA.toMillis(),
                                LoadAndFaults.MIN_NODES,
                                LoadAndFaults.MAX_NODES,
                                LoadAndFaults.ROUND.toMillis(),
                                LoadAndFaults.SETTLE.toMillis(),
                                LoadAndFaults.SLOW.toMillis(),
                                balancer.url("/order?safca-probe"),
                                balancer.log())
                + command("add", "")
                + command("drain", "{name}")
                + command("remove", "{name}")
                + command("restart", "{name}");
        Path file = Files.writeString(processes.folder().resolve("supervise.yaml"), settings);
        console = processes.console("supervise", file.toString(), "--act");
        console.awaitOutput("nodes well");
    }

    private String command(String verb, String node) {
        return "  %s: {run: [curl, -sSf, --noproxy, '*', -X, POST, 'http://127.0.0.1:%d/%s?%s']}\n"
                .formatted(verb, control.getAddress().getPort(), verb, node);
    }

    private void obey(HttpExchange exchange) throws IOException {
        String node = Objects.requireNonNullElse(exchange.getRequestURI().getQuery(), "");
        int status = 204;
        try {
            switch (exchange.getRequestURI().getPath()) {
                case "/add" -> tier.add();
                case "/drain" -> tier.drain(node);
                case "/remove" -> tier.remove(node);
                case "/restart" -> tier.restart(node);
                default -> status = 404;
            }
        } catch (IOException e) {
            tier.note("failed", e.toString());
            status = 500;
        }
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }

    @Override
    public String log() throws IOException {
        return console.output();
    }

    @Override
    public void close() throws IOException {
        boolean alive = console.process().isAlive();
        console.kill();
        control.stop(0);
        threads.shutdownNow();
        if (!alive) {
            throw new IOException("the supervisor ended early. It printed:\n" + log());
        }
    }
}
