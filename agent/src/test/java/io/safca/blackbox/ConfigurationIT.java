package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.QUEUE_OF_TWO;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import javax.management.MBeanAttributeInfo;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file, domains, probes and constraints, as an operator meets them. */
class ConfigurationIT {
    private static final String FILE = """
            policy: manual
            interval: 50ms
            policy-jar: littles-law.jar
            domains:
              database: {pools: [reads, writes], architecture: elastic, budget: 3}
            constraints:
              billing-stays-pooled: pool.name != "billing" || pool.architecture != "DTC"
            """;

    @TempDir
    private static Path folder;

    private static Path file;
    private static Operator operator;

    @BeforeAll
    static void start() throws Exception {
        Path example = Project.ROOT.resolve("docs/examples/policy");
        String classes = folder.resolve("classes").toString();
        tool(
                "javac",
                "-cp",
                Project.AGENT_JAR.resolveSibling("safca-policy-api.jar").toString(),
                "-d",
                classes,
                example.resolve("example/LittlesLaw.java").toString());
        tool(
                "jar",
                "cf",
                folder.resolve("littles-law.jar").toString(),
                "-C",
                classes,
                ".",
                "-C",
                example.toString(),
                "META-INF");
        file = Files.writeString(folder.resolve("safca.yaml"), FILE);
        operator = new Operator(agent("config=" + file));
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @AfterAll
    static void stop() throws Exception {
        try (Operator ended = operator) {
            assertThat(ended.jvm.err().lines())
                    .as("the agent warns only of events, and the JVM of nothing")
                    .allMatch(line -> line.matches("INFO safca.*|WARN safca - \\S+ \\S+ (refusal|failure|verdict) .*"));
        }
    }

    @Test
    void aDomainsPoolsShareItsSettingsItsBudgetAndItsProbe() throws Exception {
        for (String pool : List.of("reads", "writes")) {
            assertThat((String[]) operator.open(pool, 2, FIXED).get("Domains")).containsExactly("database");
            operator.application.block(pool, 4);
            await().until(() -> operator.application.blocked("reads") == 4); // The first to come has its two.
        }
        RemoteMBean domain = operator.probe("database");

        domain.await("BusyThreads", 7);
        assertThat(List.of(domain.get("BorrowedThreads"), domain.get("QueueLength")))
                .containsExactly(3, 1);
        assertThat((String[]) domain.get("Children")).containsExactly("reads", "writes");
        assertThat((String[]) domain.get("Parents")).containsExactly("jvm");
        assertThat(operator.pool("writes").explain()).contains("domain database's budget of 3");
        operator.application.release("reads");
        await().until(() -> operator.application.blocked("writes") == 4);
        operator.application.release("writes");
        operator.probe("writes@ELASTIC").await("Completed", 4L);
    }

    @Test
    void aConstraintRefusesAnOperatorAndAPolicyAlike() throws Exception {
        RemoteMBean pool = operator.open("billing", 2, QUEUE_OF_TWO);

        assertThatThrownBy(() -> pool.set("Architecture", "dtc"))
                .rootCause()
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("billing-stays-pooled");
        assertThat(pool.get("Architecture")).isEqualTo("HSHA");
        operator.manager.call("commit", "billing:policy=safca-q", "ops", "a trial");
        operator.application.block("billing", 2);
        pool.await("BusyThreads", 2);
        operator.application.block("billing", 5);
        assertThat(List.of(pool.get("Rejected"), pool.get("BorrowedThreads"))).containsExactly(3L, 0);
        await().untilAsserted(() -> assertThat(pool.explain()).contains("billing-stays-pooled"));
        operator.awaitEvent("billing\\|operator ops\\|policy\\|manual\\|safca-q\\|.*why: a trial");
        assertThat(operator.manager.call("undo")).isEqualTo("billing: policy safca-q -> manual");
        operator.application.release("billing");
    }

    @Test
    void aPausedProbeLeavesNoLoanUnwatched() throws Exception {
        RemoteMBean pool = operator.open("held", 2, FIXED);
        pool.set("Architecture", "elastic");
        operator.application.block("held", 5);
        pool.await("BorrowedThreads", 3);
        RemoteMBean probe = operator.probe("held");
        operator.jvmProbe().call("pause");
        operator.jvmProbe().await("State", "PAUSED");

        operator.application.release("held");
        pool.await("BorrowedThreads", 0);
        assertThat(probe.get("BorrowedThreads")).isEqualTo(3);
        operator.jvmProbe().call("resume");
        probe.await("BorrowedThreads", 0);
        operator.jvmProbe().await("State", "STARTED");
    }

    @Test
    void aGraphIsChangedWhileItRuns() throws Exception {
        for (String pool : List.of("two", "five")) {
            operator.open(pool, pool.equals("two") ? 2 : 5, FIXED);
        }
        operator.manager.call(
                "define", "probes: {widest: {children: two, aggregator: max, filter: threads}, above: [widest]}");
        RemoteMBean probe = new RemoteMBean(operator.manager.server(), new ObjectName("safca:type=Probe,name=widest"));

        assertThat(probe.get("Value")).isEqualTo(2.0);
        probe.call("addChild", "jvm/five");
        assertThat(probe.get("Value")).isEqualTo(5.0);
        probe.set("Aggregator", "SUM");
        probe.set("Schedule", "20ms");
        await().until(() -> probe.number("Renewals") > 2);
        assertThat(probe.get("Value")).isEqualTo(7.0);
        assertThatThrownBy(() -> probe.call("addChild", "above")).rootCause().hasMessageContaining("no-cycles");
        assertThat(operator.manager.call("findProbe", "above/widest/five/HSHA")).isEqualTo("five@HSHA");
        probe.call("removeChild", "two");
        probe.await("Value", 5.0);
        operator.manager.call("remove", "probe", "widest");
        assertThat(probe.server().isRegistered(probe.name())).isFalse();
    }

    @Test
    void aReloadIsWholeOrNothing() throws Exception {
        RemoteMBean pool = operator.open("reloaded", 2, FIXED);
        Files.writeString(file, FILE + "budget: 77\npools: [{match: reloaded, ceiling: 9}]\n");
        pool.await("Ceiling", 9);
        operator.manager.await("Budget", 77);

        Files.writeString(
                file,
                FILE
                        + "budget: 78\npools: [{match: reloaded, ceiling: 10}]\nrules: [{name: r, on: sample, if: pool.treads > 1, log: x}]");
        operator.awaitEvent("file\\|refusal.*line 10: .*did you mean pool.threads\\?");
        assertThat((String) operator.manager.get("ConfigProblem")).contains("line 10");
        assertThat(List.of(pool.get("Ceiling"), operator.manager.get("Budget"))).containsExactly(9, 77);
        Files.writeString(file, FILE);
        operator.manager.call("reload");
        assertThat(List.of(pool.get("Ceiling"), operator.manager.get("ConfigProblem")))
                .containsExactly(16, "");
    }

    @Test
    void theExamplePolicyLendsAndTakesBack() throws Exception {
        RemoteMBean pool = operator.open("own", 2, FIXED);
        pool.set("Policy", "Littles-Law");
        operator.application.block("own", 6);

        await().until(() -> operator.application.blocked("own") == 6);
        operator.awaitEvent("own\\|littles-law\\|architecture\\|HSHA\\|ELASTIC\\|.*the load needs");
        operator.application.release("own");
        pool.await("Architecture", "HSHA");
        pool.await("BorrowedThreads", 0);
    }

    @Test
    void anExpressionSeesEveryAttributeOfThePool() throws Exception {
        RemoteMBean pool = operator.open("seen", 3, FIXED);
        pool.set("Size", 5);
        List<String> terms = new ArrayList<>();
        for (MBeanAttributeInfo attribute :
                pool.server().getMBeanInfo(pool.name()).getAttributes()) {
            String name = attribute.getName();
            Object value = pool.get(name);
            terms.add("pool." + Character.toLowerCase(name.charAt(0)) + name.substring(1) + " == "
                    + new Gson().toJson(value instanceof Number number ? number.doubleValue() : value));
        }

        assertThat((String) operator.manager.call(
                        "define",
                        "constraints:\n  same: >\n    pool.name != 'seen' || (" + String.join(" && ", terms) + ")"))
                .isEqualTo("constraint same added");
        assertThatThrownBy(() -> pool.set("Size", 6)).rootCause().hasMessageContaining("constraint same");
        operator.manager.call("undo");
    }
}
