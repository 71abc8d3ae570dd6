package io.safca.console;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpServer;
import com.sun.tools.attach.VirtualMachine;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Project;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * Fails if a command, flag, MBean member, metric or JSON key of a released version is gone. It takes the present names from
 * a real agent, a served fleet, and a run of each command. The agent's {@code ReleasedOptionsTest} has the options.
 */
class ReleasedNamesIT {
    private static final String JOLOKIA = "http://\\S+/jolokia";

    private final PublicNames names = new PublicNames();
    private final List<String> posts = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void noNameOfAReleaseIsGone() throws Exception {
        Map<String, Set<String>> present = gather().byPlace();
        List<String> gone = new ArrayList<>();
        try (InputStream in = getClass().getResourceAsStream("/released/0.1.0/names.yaml")) {
            Map<?, ?> released = (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromInputStream(in);
            assertThat(released).isNotEmpty();
            released.forEach((place, words) -> Stream.of(words.toString().split(" ", -1))
                    .filter(name ->
                            !present.getOrDefault(place.toString(), Set.of()).contains(name))
                    .forEach(name -> gone.add(place + ": " + name)));
        }

        assertThat(gone).as("names of 0.1.0 that are gone").isEmpty();
    }

    PublicNames gather() throws Exception {
        names.addCommand(Safca.commandLine());
        HttpServer application = startApplication();
        String site = "http://127.0.0.1:" + application.getAddress().getPort();
        Path config = Files.writeString(folder.resolve("safca.yaml"), """
                jmx-delay: 0s
                interval: 100ms
                port: 0
                password-file: password
                include: orders
                domains: {shop: [orders]}
                rules: [{name: post, on: sample, match: orders, cool-down: 1h, webhook: "%s/webhook"}]
                """.formatted(site));
        Files.writeString(folder.resolve("password"), "sesame");
        try (ChildProcess agent = Applications.start(agent("config=" + config))) {
            String url = agent.awaitOutput(JOLOKIA);
            await().until(() -> run("pools", url, password()).contains("orders") && !posts.isEmpty());
            names.addJson("webhook", posts.get(0));
            run("check", config.toString(), "--agent=" + Project.AGENT_JAR);
            ofOneAgent(agent, url);
            ofRecordings(url);
            ofAFleet(url);
            ofTheSupervisor(url, site);
        } finally {
            application.stop(0);
        }
        return names;
    }

    /** It takes the agent's posts, and answers the supervisor's probes well, except for the node {@code sick}. */
    private HttpServer startApplication() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                if (path.equals("/webhook")) {
                    posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                }
                exchange.sendResponseHeaders(path.equals("/sick") ? 500 : 200, -1);
            }
        });
        server.start();
        return server;
    }

    private void ofOneAgent(ChildProcess agent, String url) throws Exception {
        run("attach");
        run("attach", agent.pid(), "--agent=" + Project.AGENT_JAR);
        run("top", url, "--count=1", password());
        run("switch", url, "orders", "elastic", password());
        run("resume", url, "orders", password());
        run("set", url, "orders:ceiling=9", password());
        for (String command : List.of("undo", "explain", "mode", "probes", "events")) {
            run(command, url, password());
        }
        names.addMetrics("metrics", scrape(url));
        addMBeans(agent.pid(), "");
    }

    private void ofRecordings(String url) throws IOException {
        Path fresh = folder.resolve("fresh.jsonl");
        run("record", url, "--for=300ms", "--interval=100ms", "--output=" + fresh, password());
        names.addJson("recording", Files.readString(fresh));
        Path busy = folder.resolve("busy.jsonl");
        try (InputStream released = getClass().getResourceAsStream("/released/0.1.0/recording.jsonl")) {
            Files.copy(released, busy);
        }
        run("report", busy.toString(), "--tasks=20000");
        run("predict", busy.toString(), "billing", "--p99=1s", "--tasks=20000");
        run("predict", "--instance-pool=strict");
    }

    private void ofAFleet(String url) throws Exception {
        String nodes = "--nodes=" + Files.writeString(folder.resolve("nodes.txt"), url + " name=web zone=east");
        for (String command : List.of(
                "pools",
                "probes",
                "top --count=1",
                "mode",
                "set orders:ceiling=10",
                "switch orders lf",
                "resume orders")) {
            List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
            String name = "fleet " + words.remove(0);
            words.addAll(List.of(nodes, password(), "--timeout=30s"));
            run(name, words.toArray(String[]::new));
        }
        try (ChildProcess budget = ChildProcess.start(JavaCommand.safca(
                "fleet", "budget", "orders", "--threads=4", "--lease=5s", nodes, password(), "--json"))) {
            names.addJson("fleet budget", budget.awaitOutput(".*\"lease\":\\d.*\\R"));
            budget.terminate();
        }
        try (ChildProcess server =
                ChildProcess.start(JavaCommand.safca("fleet", "serve", nodes, password(), "--port=0"))) {
            String served = server.awaitOutput(JOLOKIA);
            // On a busy machine the node may miss a refresh, so only a reading that has it counts.
            names.addMetrics("fleet metrics", await().until(() -> scrape(served), text -> text.contains("orders")));
            await().until(() -> addMBeans(server.pid(), "fleet ").contains("orders"));
        }
    }

    /** Its file has every key that 0.1.0 knew, so this also shows that such a file still opens. */
    private void ofTheSupervisor(String url, String site) throws IOException {
        Path nodes = Files.write(
                folder.resolve("tier.txt"),
                Stream.of("sick", "b", "c").map(name -> url + " name=" + name).toList());
        Files.createFile(folder.resolve("access.log"));
        Path settings = Files.writeString(folder.resolve("supervise.yaml"), """
                version: 1
                sla: {availability: 97%%, response: 30s}
                nodes: {min: 3, max: 3, restarts-at-once: 1}
                probes: {local: "%1$s/{name}", dependent: "%1$s/{name}", pool: orders, slow: 30s}
                balancer: {url: "%1$s/", log: access.log}
                timing: {round: 50ms, persist: 2, grace: 1ms, settle: 60s, quiet: 10m, drain: 1ms}
                commands:
                  add: {run: %2$s}
                  drain: {run: [%2$s, %2$s]}
                  remove: {run: %2$s}
                  restart: {run: %2$s, timeout: 5m}
                  restart-balancer: {run: %2$s}
                """.formatted(
                        site, new Gson().toJson(JavaCommand.java("-version").command())));
        run(
                "fleet supervise",
                settings.toString(),
                "--nodes=" + nodes,
                password(),
                "--act",
                "--rounds=8",
                "--timeout=30s");
    }

    /** Returns the Manager's snapshot. */
    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    private String addMBeans(String pid, String prefix) throws Exception {
        VirtualMachine attached = VirtualMachine.attach(pid);
        try (JMXConnector connector =
                JMXConnectorFactory.connect(new JMXServiceURL(attached.startLocalManagementAgent()))) {
            names.addMBeans(prefix + "mbean", connector.getMBeanServerConnection());
            String snapshot = (String) connector
                    .getMBeanServerConnection()
                    .invoke(new ObjectName("safca:type=Manager"), "snapshot", null, null);
            names.addJson(prefix + "snapshot", snapshot);
            return snapshot;
        } finally {
            attached.detach();
        }
    }

    private static String scrape(String jolokia) throws IOException {
        try (InputStream in = URI.create(jolokia).resolve("/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private String password() {
        return "--password-file=" + folder.resolve("password");
    }

    /** Runs a command with {@code --json}, and adds the keys that it prints. */
    private String run(String command, String... arguments) {
        Outcome outcome = InProcess.run(Stream.of(command.split(" ", -1), arguments, new String[] {"--json"})
                .flatMap(Stream::of)
                .toArray(String[]::new));
        assertThat(outcome.exit())
                .as("%s: %s%s", command, outcome.err(), outcome.out())
                .isZero();
        names.addJson(command, outcome.out());
        return outcome.out();
    }
}
