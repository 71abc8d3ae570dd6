package io.safca.console.connection;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One JVM with the agent on HTTPS and a JMX connector without TLS. The address 0.0.0.0 reaches this machine, and is no loopback
 * address.
 */
class TlsIT {
    @TempDir
    private static Path folder;

    private static ChildProcess application;
    private static String port;
    private static int jmxPort;

    @BeforeAll
    static void start() throws Exception {
        Path password = Files.writeString(folder.resolve("password"), "sesame\n");
        keytool("-genkeypair -alias ca -keyalg EC -dname CN=ca -ext bc:c -keystore keys.p12");
        keytool(
                "-genkeypair -alias node -signer ca -keyalg EC -dname CN=shop -ext san=dns:localhost -keystore keys.p12");
        keytool("-exportcert -rfc -alias ca -file ca.pem -keystore keys.p12");
        keytool("-exportcert -rfc -alias node -file node.pem -keystore keys.p12");
        keytool("-delete -alias ca -keystore keys.p12");
        jmxPort = Ports.free();
        application = Applications.start(
                agent("jmx-delay=0s,port=0,host=0.0.0.0,keystore=" + folder.resolve("keys.p12") + ",password-file="
                        + password + ",keystore-password-file=" + password),
                "-Dcom.sun.management.jmxremote.port=" + jmxPort,
                "-Dcom.sun.management.jmxremote.ssl=false",
                "-Dcom.sun.management.jmxremote.password.file=" + ownersFile("jmx.password", "safca sesame"),
                "-Dcom.sun.management.jmxremote.access.file=" + ownersFile("jmx.access", "safca readonly"));
        port = application.awaitOutput("(?<=https://0.0.0.0:)\\d+");
        await().until(() -> pools("localhost", "node.pem").out().contains("orders"));
    }

    @AfterAll
    static void stop() throws Exception {
        try (ChildProcess ending = application) {
            ending.assertEnds();
        }
    }

    @Test
    void aServersOwnCertificateCountsUnderAnyName() {
        assertThat(pools("127.0.0.1", "node.pem").out()).contains("orders");
    }

    @Test
    void anIssuersCertificateCountsOnlyForTheNamesThatItSigned() {
        assertThat(pools("localhost", "ca.pem").out()).contains("orders");
        assertThat(pools("127.0.0.1", "ca.pem").err()).contains("cannot trust");
    }

    @Test
    void anUnknownCertificateIsRefusedWithTheRemedy() {
        assertThat(safca("pools", "https://localhost:" + port).err()).contains("cannot trust", "--cacert");
        assertThat(pools("localhost", "keys.p12").err()).contains("is no PEM file", "-exportcert -rfc");
    }

    @Test
    void aFleetTrustsTheCertificateForANodeWithItsOwnPassword() throws Exception {
        Path nodes =
                Files.writeString(folder.resolve("nodes"), "https://127.0.0.1:" + port + " password-file=password");

        assertThat(InProcess.run("fleet", "pools", "--nodes=" + nodes, "--cacert=" + folder.resolve("node.pem"))
                        .out())
                .contains("orders");
    }

    @Test
    void aFleetIsServedBeyondLoopbackOnlyWithTls() throws Exception {
        Outcome outcome = ChildProcess.run(JavaCommand.withVariable(
                "SAFCA_PASSWORD",
                "sesame",
                JavaCommand.safca(
                        "fleet",
                        "serve",
                        "--dns=https://127.0.0.1:" + port,
                        "--cacert=" + folder.resolve("node.pem"),
                        "--host=0.0.0.0",
                        "--port=0")));

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).contains("without TLS", "keystore", "plain-http");
    }

    @Test
    void aJmxConnectorWithoutTlsGetsThePasswordOnlyOnLoopbackOrWhenAllowed() {
        String url = "service:jmx:rmi:///jndi/rmi://%s:" + jmxPort + "/jmxrmi";

        assertThat(safca("mode", url.formatted("127.0.0.1")).out()).contains("manage");
        assertThat(safca("mode", url.formatted("0.0.0.0")).err()).contains("the password is not sent", "--plain-http");
        assertThat(safca("mode", url.formatted("0.0.0.0"), "--plain-http").out())
                .contains("manage");
    }

    private static Outcome pools(String host, String certificate) {
        return safca("pools", "https://" + host + ":" + port, "--cacert=" + folder.resolve(certificate));
    }

    private static Outcome safca(String... args) {
        return InProcess.run(Stream.concat(Stream.of(args), Stream.of("--password-file=" + folder.resolve("password")))
                .toArray(String[]::new));
    }

    private static Path ownersFile(String name, String text) throws Exception {
        return Files.writeString(Files.createTempFile(folder, name, ""), text);
    }

    private static void keytool(String arguments) throws Exception {
        ProcessBuilder keytool =
                new ProcessBuilder(JavaCommand.THIS_JDK.resolve("bin/keytool").toString()).directory(folder.toFile());
        keytool.command().addAll(List.of((arguments + " -storepass:file password").split(" ", -1)));
        Outcome outcome = ChildProcess.run(keytool);
        assertThat(outcome.exit()).as(outcome.out() + outcome.err()).isZero();
    }
}
