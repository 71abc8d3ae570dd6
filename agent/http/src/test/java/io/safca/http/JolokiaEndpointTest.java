package io.safca.http;

import static io.safca.http.ListenerFixture.FOREIGN;
import static io.safca.http.ListenerFixture.OURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JolokiaEndpointTest {
    private ListenerFixture edge;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        edge = new ListenerFixture(folder);
    }

    @AfterEach
    void close() throws Exception {
        edge.close();
    }

    @Test
    void servesEveryCommandByGet() throws Exception {
        assertThat(edge.get("/jolokia/write/" + OURS + "/Text/burst").field("value"))
                .isEqualTo("calm");
        assertThat(edge.get("/jolokia/read/" + OURS + "/Text").field("value")).isEqualTo("burst");
        assertThat(edge.get("/jolokia/exec/" + OURS + "/repeat/ab/2").field("value"))
                .isEqualTo("abab");
        assertThat(edge.get("/jolokia/search/*:type=Sample").field("value")).isEqualTo(List.of(OURS));
        assertThat(edge.get("/jolokia/list/safca").body()).contains("type=Sample", "repeat");
        assertThat(edge.get("/jolokia/version").body()).contains("\"protocol\"");
        assertThat(edge.get("/jolokia").body()).contains("\"protocol\"");
    }

    @Test
    void servesABulkRequestInOrderAndInUtf8() throws Exception {
        String body = edge.post("[{'type':'write','mbean':'" + OURS + "','attribute':'Text','value':'größe'},"
                        + "{'type':'read','mbean':'safca:*','attribute':'Text'},"
                        + "{'type':'exec','mbean':'" + OURS + "','operation':'repeat','arguments':['é',3]}]")
                .body();

        assertThat(body).containsSubsequence("\"calm\"", "{\"Text\":\"größe\"}", "ééé");
        assertThat(edge.ours.text).isEqualTo("größe");
    }

    @Test
    void anMBeansRefusalComesInsideA200WithoutAStackTrace() throws Exception {
        ListenerFixture.Answer answer = edge.get("/jolokia/exec/" + OURS + "/repeat/a/-1?includeStackTrace=true");

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.field("error")).isEqualTo("times is negative");
        assertThat(answer.field("stacktrace")).isNull();
    }

    @Test
    void notANumberBecomesNull() throws Exception {
        assertThat(edge.get("/jolokia/read/" + OURS + "/Rate").body()).contains("\"value\":null");
    }

    @Test
    void everyControlCharacterSurvivesAsValidJson() throws Exception {
        edge.ours.text =
                IntStream.range(0, 32).mapToObj(Character::toString).collect(Collectors.joining()) + "\\u001; $1 \\";

        assertThat(edge.get("/jolokia/read/" + OURS + "/Text").field("value")).isEqualTo(edge.ours.text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'list'}",
                "{'type':'list','config':{'maxDepth':1}}",
                "{'type':'list','config':{'listCache':true}}",
                "{'type':'search','mbean':'*:*'}",
                "{'type':'read','mbean':'*:*'}",
                "{'type':'read','mbean':'*:*','config':{'ignoreErrors':true}}"
            })
    void wildcardsFindOnlyOurDomain(String request) throws Exception {
        assertThat(edge.post(request).body()).contains("safca").doesNotContain("application", "JMImplementation");
        assertThat(edge.foreign.calls).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'read','mbean':'" + FOREIGN + "','attribute':'Text'}",
                "{'type':'read','mbean':'" + FOREIGN + "','attribute':['Text','Rate']}",
                "{'type':'read','mbean':'" + FOREIGN + "'}",
                "{'type':'write','mbean':'" + FOREIGN + "','attribute':'Text','value':'x'}",
                "{'type':'exec','mbean':'" + FOREIGN + "','operation':'repeat','arguments':['a',1]}",
                "{'type':'exec','mbean':'*:type=Secret','operation':'repeat','arguments':['a',1]}",
                "{'type':'exec','mbean':'com.sun.management:type=DiagnosticCommand','operation':'vmVersion'}",
                "{'type':'notification','command':'register'}",
                "{'type':'read','mbean':'" + OURS + "','target':{'url':'service:jmx:elsewhere'}}"
            })
    void otherDomainsNotificationsAndProxyingAreRefused(String request) throws Exception {
        assertThat(edge.post(request).field("status")).isIn(403L, 404L);
        assertThat(edge.foreign.calls).hasValue(0);
        assertThat(edge.ours.calls).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "42", "[1]", "{'type':'dance'}", "{'type':'read','mbean':'no colon'}"})
    void aMalformedRequestGetsA400(String request) throws Exception {
        ListenerFixture.Answer answer = edge.post(request);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.head()).contains("text/plain", "nosniff");
    }

    @Test
    void aDeeplyNestedRequestGetsA400() throws Exception {
        String nested = "[".repeat(30_000) + "]".repeat(30_000);

        assertThat(edge.post("{'type':'write','mbean':'" + OURS + "','attribute':'Rate','value':" + nested + "}")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void jolokiaLeavesNoMBeanOfItsOwn() throws Exception {
        assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("jolokia:*"), null))
                .isEmpty();
    }
}
