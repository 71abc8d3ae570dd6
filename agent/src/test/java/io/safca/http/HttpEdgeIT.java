package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTTP edge in the built jar, in a JVM of its own. */
class HttpEdgeIT {
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(60);
    private static final String POOL = "safca:type=Pool,name=orders";

    @TempDir
    private Path folder;

    private Process application;

    @AfterEach
    void stop() {
        application.destroyForcibly();
    }

    @Test
    void anOperatorSwitchesAPoolWithTheGeneratedPassword() throws Exception {
        start("port=0", "-Djolokia.includeRequest=false");
        String url = awaitOutput("(http://\\S+/jolokia)");
        Path file = Path.of(awaitOutput("password in (.+)\\)"));
        String password = Files.readString(file).strip();
        await().atMost(LONG_ENOUGH)
                .until(() -> get(url + "/search/*:*", password).contains("orders"));

        assertThat(get(url + "/version", "wrong")).startsWith("401");
        assertThat(get(url + "/exec/" + POOL + "/switchTo/lf/0", password)).contains("\"status\":200", "\"request\"");
        assertThat(get(url + "/read/" + POOL + "/Architecture", password)).contains("\"value\":\"LF\"");
        assertThat(get(url + "/write/" + POOL + "/Ceiling/40", password)).contains("\"status\":200");
        assertThat(get(url + "/exec/safca:type=Manager/eventsSince/0", password))
                .contains("\"to\":\"LF\"");
        assertThat(get(url + "/list", password)).contains("switchTo").doesNotContain("JMImplementation");
        assertThat(output()).doesNotContain(password);

        try (Socket unfinished =
                new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort())) {
            unfinished.getOutputStream().write("GET /jol".getBytes(UTF_8));
            assertEndsWithMain();
        }
        assertThat(file).doesNotExist();
    }

    @Test
    void aTakenPortCostsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            start("port=" + taken.getLocalPort(), "-Djava.io.tmpdir=" + folder);
            awaitOutput("(cannot listen on)");
        }
        assertThat(folder).isDirectoryNotContaining("glob:**.password");
        assertEndsWithMain();
        assertThat(output().lines().filter(line -> !line.startsWith("INFO ") && !line.equals("published")))
                .hasSize(1);
    }

    @Test
    void aRuntimeWithoutTheHttpServerCostsOneLine() throws Exception {
        start("port=0", "--limit-modules=java.se,jdk.management");

        assertThat(awaitOutput("No HTTP listener: (.*)")).contains("lacks com/sun/net/httpserver");
        assertEndsWithMain();
    }

    @Test
    void withoutAPortNothingOfHttpLoads() throws Exception {
        start("policy=manual", "-verbose:class");
        awaitOutput("(?m)^(published)");
        assertEndsWithMain();

        assertThat(output()).contains("io.safca.loop.Agent").doesNotContain("org.jolokia", "sun.net.httpserver");
    }

    private void start(String options, String jvmOption) throws IOException {
        Path target = Path.of(System.getProperty("project.root"), "agent", "target");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-javaagent:" + target.resolve("safca-agent.jar") + "=jmx-delay=0s," + options);
        command.addAll(
                List.of(jvmOption, "-cp", target.resolve("test-classes").toString(), Application.class.getName()));
        application = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    private void assertEndsWithMain() throws IOException, InterruptedException {
        application.getOutputStream().close();
        assertThat(application.waitFor(LONG_ENOUGH.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        assertThat(application.exitValue()).isZero();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    private String awaitOutput(String regexWithGroup) throws IOException {
        Pattern pattern = Pattern.compile(regexWithGroup);
        await().atMost(LONG_ENOUGH).untilAsserted(() -> assertThat(output()).containsPattern(pattern));
        return pattern.matcher(output()).results().findFirst().orElseThrow().group(1);
    }

    private static String get(String url, String password) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("safca:" + password).getBytes(UTF_8)))
                .timeout(LONG_ENOUGH)
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        return response.statusCode() + " " + response.body();
    }

    /** Has one pool, says when its MBean is there, and returns from main when its input ends. */
    public static final class Application {
        private Application() {}

        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(2, task -> new Thread(task, "orders-1"));
            pool.submit(() -> {}).get();
            while (!ManagementFactory.getPlatformMBeanServer().isRegistered(new ObjectName(POOL))) {
                Thread.sleep(10);
            }
            System.out.println("published");
            System.in.readAllBytes();
            pool.shutdown();
        }
    }
}
