package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Waits.LIMIT;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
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
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTTP edge in the built jar, in a JVM of its own. */
class HttpListenerIT {
    private static final String POOL = "safca:type=Pool,name=orders";

    @TempDir
    private Path folder;

    private ChildProcess application;

    @AfterEach
    void stop() throws IOException {
        application.close();
    }

    @Test
    void anOperatorSwitchesAPoolWithTheGeneratedPassword() throws Exception {
        start("port=0", "-Djolokia.includeRequest=false");
        String url = application.awaitOutput("(http://\\S+/jolokia)");
        Path file = Path.of(application.awaitOutput("password in (.+)\\)"));
        String password = Files.readString(file).strip();
        await().until(() -> get(url + "/search/*:*", password).contains("orders"));

        assertThat(get(url + "/version", "wrong")).startsWith("401");
        assertThat(get(url + "/exec/" + POOL + "/switchTo/lf/0", password)).contains("\"status\":200", "\"request\"");
        assertThat(get(url + "/read/" + POOL + "/Architecture", password)).contains("\"value\":\"LF\"");
        assertThat(get(url + "/write/" + POOL + "/Ceiling/40", password)).contains("\"status\":200");
        assertThat(get(url + "/exec/safca:type=Manager/eventsSince/0", password))
                .contains("\"to\":\"LF\"");
        assertThat(get(url + "/list", password)).contains("switchTo").doesNotContain("JMImplementation");
        assertThat(application.err()).doesNotContain(password);

        try (Socket unfinished =
                new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort())) {
            unfinished.getOutputStream().write("GET /jol".getBytes(UTF_8));
            application.assertEnds();
        }
        assertThat(file).doesNotExist();
    }

    @Test
    void aKeystoreGivesHttpsUnderItsCertificatesNames() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "sesame\n");
        TestCertificate keys = TestCertificate.make(folder);
        start(
                "port=0,password-file=" + secret + ",keystore-password-file=" + secret + ",keystore=" + keys.file(),
                "-Xshare:auto");
        int port = Integer.parseInt(application.awaitOutput("https://127.0.0.1:(\\d+)/jolokia"));

        Map<String, String> statuses = Map.of(
                "GET /jolokia/version HTTP/1.1\r\nHost: a.orders.example\r\nOrigin: https://a.orders.example", "200",
                "GET / HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost", "403",
                "GET / HTTP/1.1\r\nHost: other.example", "403");
        for (Map.Entry<String, String> each : statuses.entrySet()) {
            try (Socket socket =
                    keys.context().getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
                socket.getOutputStream()
                        .write((each.getKey() + "\r\nAuthorization: " + basic("sesame") + "\r\n\r\n").getBytes(UTF_8));
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .as(each.getKey())
                        .endsWith(each.getValue());
            }
        }
        application.close();
        start("port=0,keystore=" + keys.file(), "-Xshare:auto");
        assertThat(application.awaitOutput("No HTTP listener: (.*)"))
                .contains("cannot be used", "set keystore-password-file");
    }

    @Test
    void plainHttpListensBeyondLoopbackAndStillAsksForThePassword() throws Exception {
        start("port=0,host=0.0.0.0,plain-http=true", "-Xshare:auto");

        assertThat(get("http://127.0.0.1:" + application.awaitOutput("0.0.0.0:(\\d+)/jolokia") + "/metrics", "wrong"))
                .startsWith("401");
    }

    @Test
    void metricsAndTheDashboardComeFromTheJar() throws Exception {
        start("port=0,password-file=" + Files.writeString(folder.resolve("secret"), "sesame"), "-Xshare:auto");
        String url = application.awaitOutput("(http://\\S+)/jolokia");

        await().untilAsserted(() -> assertThat(get(url + "/metrics", "wrong"))
                .contains(
                        "safca_pool_tasks_completed_total{pool=\"orders\"} 1.0",
                        "safca_pool_architecture{architecture=\"HSHA\",pool=\"orders\"} 1.0",
                        "safca_pool_task_response_seconds_bucket{pool=\"orders\",le=\"60.0\"} 1\n"));
        assertThat(get(url + "/", "wrong")).startsWith("401");
        List<String> linked = Pattern.compile("(?:src|href)=\"(.*?)\"")
                .matcher(get(url + "/", "sesame"))
                .results()
                .map(link -> link.group(1))
                .toList();
        assertThat(linked)
                .contains("uplot.js")
                .allSatisfy(file -> assertThat(get(url + "/" + file, "sesame")).startsWith("200"));
        assertThat(get(url + "/io/safca/dashboard/main.js", "sesame")).startsWith("404");
    }

    @Test
    void aTakenPortCostsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            start("port=" + taken.getLocalPort(), "-Djava.io.tmpdir=" + folder);
            application.awaitOutput("(cannot listen on)");
        }
        assertThat(folder).isDirectoryNotContaining("glob:**.password");
        application.assertEnds();
        assertThat(application.err().lines().filter(line -> !line.startsWith("INFO ")))
                .hasSize(1);
    }

    @Test
    void aRuntimeWithoutTheHttpServerCostsOneLine() throws Exception {
        start("port=0", "--limit-modules=java.se,jdk.management");

        assertThat(application.awaitOutput("No HTTP listener: (.*)")).contains("lacks com/sun/net/httpserver");
        application.assertEnds();
    }

    @Test
    void withoutAPortNothingOfHttpLoads() throws Exception {
        start("policy=manual", "-verbose:class");
        application.awaitOutput("(?m)^(published)");
        application.assertEnds();

        assertThat(application.out())
                .contains("io.safca.startup.Agent")
                .doesNotContain(
                        "org.jolokia",
                        "sun.net.httpserver",
                        "io.prometheus",
                        "jdk.jfr.Event ",
                        "dev.cel",
                        "org.snakeyaml");
    }

    private void start(String options, String flag) throws IOException {
        application = ChildProcess.start(program(Application.class, Project.agent("jmx-delay=0s," + options), flag));
    }

    private static String basic(String password) {
        return "Basic " + Base64.getEncoder().encodeToString(("safca:" + password).getBytes(UTF_8));
    }

    private static String get(String url, String password) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", basic(password))
                .timeout(LIMIT)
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
