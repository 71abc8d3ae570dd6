package io.safca.console.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.console.connection.Login;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MembershipTest {
    @Test
    void prometheusIsGivenItsOwnLogin() throws IOException {
        try (StubNode server = new StubNode(
                "{data: {activeTargets: [{scrapePool: safca, scrapeUrl: 'http://127.0.0.1:1/metrics'}]}}")) {
            new PrometheusJob(server.url(), "safca", () -> new Login("ann", "sesame"), Duration.ofMinutes(1)).read();
            new PrometheusJob(server.url(), "safca", () -> new Login("", "token"), Duration.ofMinutes(1)).read();
            new PrometheusJob(server.url(), "safca", () -> Login.NONE, Duration.ofMinutes(1)).read();

            assertThat(server.logins).containsExactly("Basic YW5uOnNlc2FtZQ==", "Bearer token", "null");
        }
    }

    private static final String TARGETS = """
            {"status": "success", "data": {"activeTargets": [
              {"scrapePool": "safca", "scrapeUrl": "http://b:8778/metrics?x=1", "health": "down",
               "labels": {"job": "safca", "zone": "east", "name": "shop", "password-file": "secret"}},
              {"scrapePool": "safca", "scrapeUrl": "https://a/agent/metrics", "labels": {"job": "safca", "name": "shop"}},
              {"scrapePool": "node", "scrapeUrl": "http://c:9100/metrics", "labels": {"job": "node"}}]}}
            """;

    @TempDir
    private Path folder;

    private List<Member> read(String text) throws IOException {
        return new NodesFile(Files.writeString(folder.resolve("nodes.txt"), text)).read();
    }

    @Test
    void aFileMayComeFromWindowsAndHaveCommentsAndLabels() throws IOException {
        List<Member> nodes = read("\uFEFF# shop\r\n\r\n  http://a:1 \t zone=east # old\r\n"
                + "HTTP://b:2/jolokia/\u00a0name=web password-file=b.txt\r\nhttp://a:1/jolokia zone=east");

        assertThat(nodes).map(Member::name).containsExactly("a:1", "web");
        assertThat(nodes).map(Member::zone).containsExactly("east", "default");
        assertThat(nodes).map(Member::passwordFile).containsExactly(null, folder.resolve("b.txt"));
        assertThat(nodes.get(0).target()).hasToString("http://a:1/jolokia");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "b:2 | is not a Jolokia URL",
                "4242 | is not a Jolokia URL",
                "http://b:2 http://c:3 | a line has one URL",
                "http://b:2 name=b,zone=a | spaces between words",
                "http://b:2 name=\"b\" | no quotes",
                "http://b:2 Zone=a | write Zone as zone",
                "http://b:2 zone=a zone=b | given twice",
                "http://safca:secret@b:2 | not in the URL",
                "http://b:2 name=a:1 | an earlier line"
            })
    void aBadLineIsNamed(String line, String why) {
        assertThatThrownBy(() -> read("http://a:1\n" + line))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("nodes.txt, line 2", why)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aDnsNameHasANodeAtEachAddressOfOneKind() throws IOException {
        DnsName name = new DnsName(URI.create("http://shop:8778/jolokia"));
        InetAddress six = InetAddress.getAllByName("::1")[0];

        assertThat(name.at(List.of(
                        InetAddress.getByAddress(new byte[] {127, 0, 0, 3}),
                        six,
                        InetAddress.getByAddress(new byte[] {127, 0, 0, 2}))))
                .map(Member::name)
                .containsExactly("127.0.0.2:8778", "127.0.0.3:8778");
        assertThat(name.at(List.of(six))).map(Member::name).containsExactly("[0:0:0:0:0:0:0:1]:8778");
    }

    @Test
    void prometheusGivesTheTargetsOfOneJobUpOrDown() throws IOException {
        try (StubNode server = new StubNode(TARGETS)) {
            List<Member> nodes =
                    new PrometheusJob(server.url() + "/", "safca", () -> Login.NONE, Duration.ofMinutes(1)).read();

            assertThat(nodes)
                    .map(node -> node.target().toString())
                    .containsExactly("https://a/agent/jolokia", "http://b:8778/jolokia");
            assertThat(nodes).map(Member::zone).containsExactly("default", "east");
            assertThat(nodes).map(Member::passwordFile).containsOnlyNulls();
            assertThatThrownBy(new PrometheusJob(server.url(), "shop", () -> Login.NONE, Duration.ofMinutes(1))::read)
                    .hasMessageEndingWith("the jobs are [node, safca]");
            server.answer(TARGETS.replace("b:8778", "shop_1:8778"));
            assertThatThrownBy(new PrometheusJob(server.url(), "safca", () -> Login.NONE, Duration.ofMinutes(1))::read)
                    .hasMessageContainingAll("the target http://shop_1:8778", "cannot have a _");
            server.answer("<html>");
            assertThatThrownBy(new PrometheusJob(server.url(), "safca", () -> Login.NONE, Duration.ofMinutes(1))::read)
                    .hasMessageContaining("does not answer as Prometheus does");
        }
    }
}
