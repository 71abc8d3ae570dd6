package io.safca.console.cli.jvm;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands for changes, probes and the file, against the built agent. */
class ChangesIT {
    private static final String FILE = """
            domains: {shop: [orders, journal], all: [shop, orders]}
            probes: {widest: {children: [shop, absent], aggregator: max, filter: threads}}
            constraints: {pooled: 'pool.architecture != "DTC"'}
            """;

    @TempDir
    private static Path folder;

    private static ChildProcess application;
    private static String url;

    @BeforeAll
    static void start() throws Exception {
        application = Applications.start(
                agent("jmx-delay=0s,port=0,password-file=" + Files.writeString(folder.resolve("password"), "sesame")
                        + ",config=" + Files.writeString(folder.resolve("safca.yaml"), FILE)));
        url = application.awaitOutput("http://\\S+/jolokia");
        await().until(() -> ask("probes", url).out().contains("journal@HSHA"));
    }

    @AfterAll
    static void stop() throws Exception {
        try (ChildProcess ending = application) {
            ending.assertEnds();
        }
    }

    static List<String> targets() {
        return List.of(application.pid(), url);
    }

    private static Outcome ask(String... arguments) {
        return InProcess.run(Stream.concat(
                        Stream.of(arguments),
                        Stream.of("--password-file", folder.resolve("password").toString()))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aScriptIsTriedAppliedAuditedAndUndone(String target) {
        assertThat(ask("set", target, "orders:ceiling=9", "--dry-run").out().lines())
                .containsExactly("orders: ceiling 8x -> 9", "This was a dry run: nothing has changed.");
        assertThat(ask("set", target, "orders:ceiling=9", "--why", "a sale")
                        .out()
                        .lines())
                .containsExactly("orders: ceiling 8x -> 9");
        Outcome refused = ask("set", target, "orders:ceiling=10; shop:architecture=dtc");
        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("constraint pooled");

        JsonArray events = JsonParser.parseString(
                        ask("events", target, "--pool", "orders", "--json").out())
                .getAsJsonArray();
        JsonObject last = events.get(events.size() - 1).getAsJsonObject();
        assertThat(last.get("who").getAsString()).isEqualTo("operator " + System.getProperty("user.name"));
        assertThat(last.get("reason").getAsString()).endsWith("why: a sale");
        assertThat(ask("events", target, "--since", last.get("sequence").getAsString())
                        .out())
                .contains("refusal of a change: orders: constraint pooled")
                .doesNotContain("a sale");
        assertThat(ask("undo", target).out().lines()).containsExactly("orders: ceiling 9 -> 8x");
    }

    @ParameterizedTest
    @MethodSource("targets")
    void probesAreATreeInWhichASharedOneHasItsFiguresOnce(String target) {
        assertThat(ask("probes", target, "jvm/all")
                        .out()
                        .lines()
                        .skip(1)
                        .map(line -> line.replaceAll("(?<=\\w) +(\\w+ +STARTED +(\\d+).*)?", "")
                                .strip()))
                .containsExactly(
                        "all",
                        "|- shop",
                        "|  |- journal",
                        "|  |  `- journal@HSHA",
                        "|  `- orders",
                        "|     `- orders@HSHA",
                        "`- orders(seeabove)");
        assertThat(ask("probes", target).out())
                .containsPattern("\nwidest +composite +STARTED +3 .* threads=2 \\(there is no probe absent\\)")
                .containsPattern("memory +resource +STARTED +heapPercent=");
        JsonArray json = JsonParser.parseString(
                        ask("probes", target, "widest", "--json").out())
                .getAsJsonArray();
        assertThat(json.get(0)
                        .getAsJsonObject()
                        .getAsJsonObject("values")
                        .get("threads")
                        .getAsInt())
                .isEqualTo(2);
        assertThat(ask("probes", target, "shap").err()).contains("did you mean shop?");
    }

    @Test
    void checkReadsAFileAsTheAgentDoes() throws Exception {
        Path bad =
                Files.writeString(folder.resolve("bad, too.yaml"), "polcy: auto\nconstraints:\n  c: pool.sise > 1\n");
        Outcome refused = ChildProcess.run(JavaCommand.safca("check", bad.toString()));
        Outcome valid = ChildProcess.run(
                JavaCommand.safca("check", folder.resolve("safca.yaml").toString()));

        assertThat(valid.out()).contains("is valid (pools: 0, domains: 2, probes: 1, constraints: 1, rules: 0)");
        assertThat(List.of(valid.exit(), refused.exit())).containsExactly(0, 1);
        assertThat(refused.err().lines())
                .satisfiesExactly(
                        first ->
                                assertThat(first).startsWith(bad + ": line 1: ").endsWith("did you mean policy?"),
                        second -> assertThat(second)
                                .startsWith(bad + ": line 3: ")
                                .endsWith("did you mean pool.size?"),
                        third -> assertThat(third).endsWith("has 2 problems"));
    }
}
