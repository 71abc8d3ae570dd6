package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Spring Boot service on PostgreSQL has an incident, and the record's first lines name its cause. */
class CausesIT {
    private static final String CONTROLLER = "io.safca.samples.incidents.ServiceController.";
    private static final int MORE_THAN_ITS_THREADS = 70;

    private static Postgres database;

    @TempDir
    Path folder;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private int port;

    @BeforeAll
    static void startDatabase(@TempDir Path logs) throws Exception {
        var progress = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        database = Postgres.start(PostgresPrograms.findOrInstall(progress), logs.resolve("postgres.log"));
    }

    @AfterAll
    static void stopDatabase() throws IOException {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLockedTable(boolean virtualThreads) throws Exception {
        try (MockPartner partner = new MockPartner(1);
                ChildProcess service = start(partner, virtualThreads);
                SampleMBeans jmx = SampleMBeans.connect(service.pid());
                ChildProcess administrator = database.connect()) {
            send("/query", 5).forEach(CompletableFuture::join);
            administrator.tell("BEGIN; LOCK TABLE products;");
            administrator.awaitOutput("LOCK TABLE");

            send("/query?token=sesame", MORE_THAN_ITS_THREADS);

            awaitIncident(
                    jmx.manager(),
                    "at GET /query.",
                    "waiting at " + CONTROLLER + "query(ServiceController.java:",
                    "for the statement SELECT name FROM products, pg_sleep(?) WHERE id = ?",
                    "for a connection from HikariDataSource");
            assertThat(service.output()).doesNotContain("sesame", "is not managed");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPartnerThatHangsFromTheStart(boolean virtualThreads) throws Exception {
        try (MockPartner partner = new MockPartner(1000);
                ChildProcess service = start(partner, virtualThreads);
                SampleMBeans jmx = SampleMBeans.connect(service.pid())) {
            partner.answerAfter(Duration.ofHours(1));

            send("/partner", MORE_THAN_ITS_THREADS);

            awaitIncident(
                    jmx.manager(),
                    "at GET /partner.",
                    "waiting at " + CONTROLLER + "partner(ServiceController.java:",
                    "for 127.0.0.1:" + partner.url().getPort());
            service.awaitOutput("incident began by agent: .*GET /partner");
        }
    }

    private ChildProcess start(MockPartner partner, boolean virtualThreads) throws IOException {
        assumeTrue(!virtualThreads || Runtime.version().feature() >= 21, "virtual threads need JDK 21");
        port = Ports.free();
        ProcessBuilder command = JavaCommand.java(
                "-Xmx256m",
                Project.agent("jmx-delay=0s"),
                "-Djava.io.tmpdir=" + folder,
                "-jar",
                Project.ROOT
                        .resolve("agent/compatibility/incident-service/target/service.jar")
                        .toString(),
                "--server.port=" + port,
                "--spring.threads.virtual.enabled=" + virtualThreads,
                "--partner.url=" + partner.url(),
                "--readings.file=" + folder.resolve("readings"));
        command.environment().putAll(database.springVariables());
        ChildProcess service = ChildProcess.start(command);
        service.awaitOutput("Started IncidentService");
        return service;
    }

    private List<CompletableFuture<HttpResponse<Void>>> send(String path, int times) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .build();
        return Stream.generate(() -> http.sendAsync(request, BodyHandlers.discarding()))
                .limit(times)
                .toList();
    }

    private static void awaitIncident(RemoteMBean manager, String... inFirstThreeLines) {
        Waits.await()
                .untilAsserted(() -> assertThat(Arrays.stream((CompositeData[]) manager.call("incidents"))
                                .map(incident -> List.of((String[]) incident.get("lines"))))
                        .anySatisfy(lines -> assertThat(String.join("\n", lines.subList(0, 3)))
                                .contains(inFirstThreeLines)));
    }
}
