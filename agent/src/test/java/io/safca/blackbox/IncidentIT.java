package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.append;
import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import com.zaxxer.hikari.HikariDataSource;
import io.safca.blackbox.programs.TroubledServer;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.RemoteMBean;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

/** Each cause happens for real in a server, and the first three lines of the record name it. */
class IncidentIT {
    private static final String AT = " at io.safca.blackbox.programs.TroubledServer.";

    @Test
    void aPartnerThatDoesNotAnswer() throws Exception {
        try (Server server = new Server("/quote", "")) {
            server.awaitIncident(
                    "at GET /quote.", "waiting" + AT + "quote(TroubledServer.java:", "for " + server.partner);

            server.jvm.awaitOutput("incident began by agent: the pool .* at GET /quote");
            assertThat(server.jvm.err() + server.records()).doesNotContain("sesame");
        }
    }

    @Test
    void connectionsThatAreHeldDuringACall() throws Exception {
        try (Server server = new Server("/checkout", "")) {
            server.awaitIncident(
                    "Cause: 2 workers of GET /checkout waiting" + AT + "quote(",
                    "for " + server.partner + ", each with a connection that others wait for.",
                    "for a connection from HikariDataSource");

            assertThat(server.records().toString()).contains("Next: give the connection back before that wait.");
        }
    }

    @Test
    void connectionsThatHaveLeaked() throws Exception {
        try (Server server = new Server("/leaked", "")) {
            server.awaitIncident("GET /leaked waiting" + AT + "checkOut(", "for a connection from HikariDataSource.");
        }
    }

    @Test
    void slowCallersAreNoDependency() throws Exception {
        try (Server server = new Server("/upload", "mode=observe")) {
            server.awaitIncident("4 workers of GET /upload waiting" + AT + "handle(", "readAllBytes");
        }
    }

    @Test
    void tasksThatCompute() throws Exception {
        try (Server server = new Server("/render", "mode=observe")) {
            server.awaitIncident("GET /render running" + AT + "render(TroubledServer.java:");
        }
    }

    @Test
    void aBurstHasANotificationAndALogLineAtItsEnd() throws Exception {
        try (Server server = new Server("/browse", "ceiling=2x")) {
            List<String> notified = new CopyOnWriteArrayList<>();
            server.manager
                    .server()
                    .addNotificationListener(
                            server.manager.name(), (note, unused) -> notified.add(note.getType()), null, null);

            server.awaitIncident("GET /browse waiting" + AT + "browse(TroubledServer.java:");
            server.jvm.awaitOutput("incident ended by agent: for .* the agent lent up to .*; next, ");

            await().until(() -> notified.contains("safca.incident"));
            assertThat(server.records()).singleElement().asString().startsWith("ENDED");
        }
    }

    @Test
    void aLockCycleIsStillKnownAfterACrash(@TempDir Path state) throws Exception {
        String[] cause = {
            "GET /transfer waiting" + AT + "transfer(", "held by \"pool-", "which is" + AT + "transfer(", "(deadlock)"
        };
        try (Server server = new Server("/transfer", "state=" + state)) {
            server.awaitIncident(cause);
            await().ignoreExceptions().until(() -> saved(state).contains("(deadlock)"));
            server.jvm.kill();
        }
        try (Server restarted = new Server("/none", "state=" + state)) {
            restarted.awaitIncident(cause);

            assertThat(restarted.records()).singleElement().asString().startsWith("UNFINISHED");
        }
    }

    private static String saved(Path state) throws IOException {
        try (Stream<Path> files = Files.list(state.resolve("incidents"))) {
            return Files.readString(files.filter(file -> file.toString().endsWith(".json"))
                    .findFirst()
                    .orElseThrow());
        }
    }

    private static final class Server implements AutoCloseable {
        final ChildProcess jvm;
        final String partner;
        final RemoteMBean manager;
        private final JMXConnector connector;

        @SuppressWarnings("BanJNDI") // The address is that of our own child.
        Server(String path, String options) throws Exception {
            List<Class<?>> libraries = List.of(HikariDataSource.class, org.h2.Driver.class, Logger.class);
            jvm = ChildProcess.start(append(program(TroubledServer.class, libraries, agent(options), "-Xmx96m"), path));
            partner = "localhost:" + jvm.awaitOutput("partner on (\\d+) ready");
            VirtualMachine attached = VirtualMachine.attach(jvm.pid());
            try {
                connector = JMXConnectorFactory.connect(new JMXServiceURL(attached.startLocalManagementAgent()));
            } finally {
                attached.detach();
            }
            manager = new RemoteMBean(connector.getMBeanServerConnection(), new ObjectName("safca:type=Manager"));
            await().until(manager::exists);
        }

        /** Each as its state, and then its lines. */
        List<String> records() throws IOException {
            return Arrays.stream((CompositeData[]) manager.call("incidents"))
                    .map(each -> each.get("state") + " " + String.join("\n", (String[]) each.get("lines")))
                    .toList();
        }

        void awaitIncident(String... inFirstThreeLines) {
            await().untilAsserted(() -> assertThat(records())
                    .anySatisfy(record -> assertThat(
                                    String.join("\n", record.lines().limit(3).toList()))
                            .contains(inFirstThreeLines)));
        }

        @Override
        public void close() throws IOException {
            try (jvm) {
                if (jvm.process().isAlive()) {
                    connector.close();
                }
            }
        }
    }
}
