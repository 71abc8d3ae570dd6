package io.safca.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The console in this JVM, against a stand-in for Jolokia that says what a real agent would not. */
class SafcaTest {
    /** Clears the screen in two ways, turns the text round and starts a new line. */
    private static final String UNRULY = "a\\u001b[2J\\u009b2J\\u202e\\u007f\\rb";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;

    /** The answer to a read of the pools, where it is not that to every other request. */
    private volatile String pools;

    @AfterEach
    void stop() {
        if (server != null) {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pools | Missing required parameter: 'TARGET'",
                "pools localhost:8778 | is not a pid, a Jolokia URL",
                "attach http://localhost:8778 | is not a pid",
                "pools 0 | is not a pid",
                "pools http:///jolokia | needs a valid host",
                "pools http://safca:sesame@localhost/jolokia | not in the URL",
                "pools service:jmx:rmi | not a JMX URL",
                "switch http://localhost orders | Missing required parameter: 'ARCHITECTURE'",
                "switch http://localhost orders dtc --for 10 | like 250ms, 5s, 10m",
                "switch http://localhost orders dtc --for 0s | above zero",
                "dance | Unmatched argument"
            })
    void wrongUsageExitsWith2(String line, String message) {
        Outcome outcome = safca(line.split(" ", -1));

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(message).doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource({"250ms, 1", "5s, 5", "10m, 600", "2h, 7200"})
    void aPinLastsWholeSecondsAndNeverZero(String duration, long seconds) throws Exception {
        safca("switch", agentAnswering("{'status':200,'value':'done'}"), "orders", "dtc", "--for", duration);

        assertThat(requests).last().asString().contains("[\"dtc\"," + seconds + "]");
    }

    @Test
    void controlCharactersNeverReachTheTerminal() throws Exception {
        pools = "{'status':200,'value':{'safca:type=Pool,name=orders':{'Verdict':'IDLE'}}}";
        String url = agentAnswering("{'status':200,'value':'" + UNRULY + "'}");

        assertThat(safca("resume", url, "orders").out()).matches("[ -~]+\\R");
        assertThat(safca("explain", url).out()).matches("([ -~]*\\R)+");
        String json = safca("explain", url, "--json").out();
        assertThat(json).matches("([ -~]+\\R)+");
        assertThat(JsonParser.parseString(json))
                .isEqualTo(JsonParser.parseString(
                        "[{'name':'orders','explanation':'%1$s'},{'name':'*','explanation':'%1$s'}]"
                                .formatted(UNRULY)));
    }

    @Test
    void incidentsAreParagraphsOrAnArray() throws Exception {
        String records = "[{'id':'b','lines':['Later.','Cause: b.']},{'id':'a','lines':['Earlier.']}]";
        String url = agentAnswering("{'status':200,'value':" + records + "}");

        assertThat(safca("incidents", url).out().lines()).containsExactly("Later.", "  Cause: b.", "", "Earlier.");
        assertThat(JsonParser.parseString(safca("incidents", url, "--json").out()))
                .isEqualTo(JsonParser.parseString(records));
    }

    @Test
    void aRefusalIsOneSafeLine() throws Exception {
        Outcome outcome = safca("resume", agentAnswering("{'status':500,'error':'" + UNRULY + "\\nc'}"), "orders");

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).matches("safca: a[ -~]+c\\R");
    }

    @Test
    void theTableLinesUpAfterEscaping() throws Exception {
        String url = agentAnswering("{'status':200,'value':{'safca:type=Pool,name=a\\u001bb':{'Kind':'ORDINARY',"
                + "'Architecture':'DTC','Pinned':true,'PinSecondsLeft':9,'Verdict':'IDLE','Threads':3,"
                + "'BorrowedThreads':2,'QueueLength':1,'Completed':70,'Rejected':0,'ResponseP99Millis':null}}}");

        assertThat(safca("pools", url).out()).isEqualToNormalizingNewlines("""
                POOL      KIND      ARCHITECTURE  SET BY        VERDICT  THREADS  BORROWED  QUEUE  COMPLETED  REJECTED  P99 MS
                a\\u001bb  ORDINARY  DTC           pin, 9s left  IDLE           3         2      1         70         0       -
                """);
    }

    @Test
    void aJvmWithoutPoolsIsNoError() throws Exception {
        String url = agentAnswering("{'status':404,'error':'No MBean with pattern'}");

        assertThat(safca("pools", url).out()).startsWith("No pools: a pool appears");
        assertThat(safca("pools", url, "--json").out().strip()).isEqualTo("[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>hello</html>", "{'hello':1}", "[]"})
    void anotherKindOfServerIsNamedAsSuch(String answer) throws Exception {
        assertThat(safca("pools", agentAnswering(answer)).err()).contains("does not speak Jolokia");
    }

    @Test
    void thePasswordFileIsReadAsPeopleSaveIt(@TempDir Path folder) throws Exception {
        String url = agentAnswering("{'status':404}");
        Path file = folder.resolve("password");

        assertThat(safca("pools", url, "--password-file", file.toString()).err())
                .contains("does not exist");
        Files.writeString(file, "\n");
        assertThat(safca("pools", url, "--password-file", file.toString()).err())
                .contains("has no password");
        Files.writeString(file, "\uFEFFsésame \r\n");
        assertThat(safca("pools", url, "--password-file", file.toString()).exit())
                .isZero();
        assertThat(requests)
                .last()
                .asString()
                .startsWith("Basic " + Base64.getEncoder().encodeToString("safca:sésame".getBytes(UTF_8)) + " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://127.0.0.1:%d/jolokia", "service:jmx:rmi:///jndi/rmi://127.0.0.1:%d/jmxrmi"})
    void aTargetThatNeverAnswersTimesOut(String form) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            Outcome outcome = safca("pools", form.formatted(silent.getLocalPort()), "--timeout", "300ms");

            assertThat(outcome.exit()).isEqualTo(1);
            assertThat(outcome.err()).contains("did not answer within 300 ms", "--timeout");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://127.0.0.1:%d/jolokia", "service:jmx:rmi:///jndi/rmi://127.0.0.1:%d/jmxrmi"})
    void aClosedPortSaysWhatToCheck(String form) throws Exception {
        assertThat(safca("pools", form.formatted(Ports.free())).err()).contains("cannot connect to", "check");
    }

    /** The address 0.0.0.0 reaches this machine, and is no loopback address. */
    @Test
    void thePasswordLeavesLoopbackWithoutTlsOnlyWhenAllowed(@TempDir Path folder) throws Exception {
        String url = agentAnswering(new InetSocketAddress(0), "{'status':404}").replace("127.0.0.1", "0.0.0.0");
        String password = "--password-file=" + Files.writeString(folder.resolve("password"), "sesame");
        String nodes = "--nodes=" + Files.writeString(folder.resolve("nodes"), url + " password-file=password");
        String mixed =
                "--nodes=" + Files.writeString(folder.resolve("mixed"), url + "\nhttp://127.0.0.1:" + Ports.free());

        for (Outcome refused : List.of(
                safca("pools", url, password),
                safca("fleet", "pools", nodes),
                safca("fleet", "mode", mixed, password))) {
            assertThat(refused.exit()).isEqualTo(1);
            assertThat(refused.out() + refused.err()).contains("the password is not sent to " + url, "--plain-http");
        }
        assertThat(requests).isEmpty();

        assertThat(safca("pools", url, password, "--plain-http").exit()).isZero();
        assertThat(requests).isNotEmpty().allMatch(request -> request.startsWith("Basic "));
        requests.clear();
        safca("fleet", "mode", nodes, "--plain-http");
        assertThat(requests).isNotEmpty().allMatch(request -> request.startsWith("Basic "));
    }

    /** Answers a search as an agent with one pool does, and anything else with the given text. */
    private String agentAnswering(String answer) throws IOException {
        return agentAnswering(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), answer);
    }

    private String agentAnswering(InetSocketAddress address, String answer) throws IOException {
        server = HttpServer.create(address, 0);
        server.createContext("/jolokia", exchange -> {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(exchange.getRequestHeaders().getFirst("Authorization") + " " + request);
            String text =
                    request.contains("search") ? "{'status':200,'value':['safca:type=Pool,name=orders']}" : answer;
            if (request.contains("\"Mode\"")) {
                text = "{'status':200,'value':'manage'}";
            }
            if (request.contains("Manager,*")) {
                text = "{'status':200,'value':{'safca:type=Manager':{'BlindSpots':['" + UNRULY + "']}}}";
            }
            if (pools != null && request.contains("\"read\"") && request.contains("Pool")) {
                text = pools;
            }
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(text.replace('\'', '"').getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static Outcome safca(String... args) {
        return InProcess.run(args);
    }
}
