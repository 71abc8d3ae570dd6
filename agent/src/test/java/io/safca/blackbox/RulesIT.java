package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.QUEUE_OF_TWO;
import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.safca.blackbox.programs.LateTrustStore;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of event and of action, with rules that are added and removed while the JVM runs. */
class RulesIT {
    @TempDir
    private static Path state;

    private static Operator operator;

    @BeforeAll
    static void start() throws Exception {
        operator = new Operator(agent("policy=manual,interval=50ms,state=" + state));
    }

    @AfterAll
    static void stop() throws Exception {
        operator.close();
    }

    @AfterEach
    void removeTheRules() throws Exception {
        operator.manager.call("reset");
    }

    private static RemoteMBean define(String name, String body) throws Exception {
        operator.manager.call("define", "rules: [{name: " + name + ", " + body + "}]");
        return operator.rule(name);
    }

    @Test
    void aPoolsLifeIsHeardFromItsFirstTaskToItsEnd() throws Exception {
        for (String on : List.of("pool-created", "task", "pool-ended")) {
            define(on, "on: " + on + ", match: 'RemoteControlled.churn', notify: heard");
        }
        operator.application.churn(1);

        for (String on : List.of("pool-created", "task", "pool-ended")) {
            operator.rule(on).await("Firings", 2L);
            operator.awaitEvent("RemoteControlled.churn\\|rule " + on + "\\|alert");
        }
    }

    @Test
    void aTaskBeginsAsItIsSubmittedAndEndsAsItsWorkerFinishes() throws Exception {
        RemoteMBean pool = operator.open("timed", 2, QUEUE_OF_TWO);
        String same = "match: timed, activity: same, log: x, ";
        RemoteMBean immediate = define("immediate", same + "on: task");
        RemoteMBean deferred = define(
                "deferred",
                same
                        + "on: task, execution: deferred, if: 'event.thread.startsWith(\"timed-\") && !event.failed && event.runMillis > 0'");
        RemoteMBean delayed = define("delayed", same + "on: task, execution: delayed, if: pool.busyThreads == 2");
        RemoteMBean rejection = define("rejection", same + "on: rejection");
        operator.application.block("timed", 1);
        pool.await("BusyThreads", 1);
        operator.application.block("timed", 1);
        pool.await("BusyThreads", 2);
        operator.application.block("timed", 3);

        assertThat(List.of(immediate, deferred, delayed, rejection))
                .map(rule -> rule.get("Firings"))
                .containsExactly(5L, 0L, 0L, 1L);
        operator.application.release("timed");
        deferred.await("Firings", 4L);
        delayed.await("Firings", 2L);
        operator.jvm.awaitOutput("INFO safca - \\S+ timed: rule rejection: x \\(task=io.safca");
    }

    @Test
    void aSampleSetsOffAScriptThatIsAuditedAsTheRules() throws Exception {
        RemoteMBean pool = operator.open("sampled", 2, FIXED);
        operator.application.block("sampled", 5);
        define(
                "queue",
                "on: sample, match: sampled, if: 'pool.queueLength > 2 && probes.memory < 100', do: '$pool:architecture=elastic'");

        pool.await("BorrowedThreads", 3);
        operator.awaitEvent(
                "sampled\\|rule queue\\|architecture\\|HSHA\\|ELASTIC\\|.*why: on sample, pool.queueLength > 2");
        operator.application.release("sampled");
    }

    @Test
    void aVerdictSavesADumpAndCallsAWebhook() throws Exception {
        List<JsonObject> posts = new CopyOnWriteArrayList<>();
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            try (exchange) {
                posts.add(JsonParser.parseString(
                                new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                        .getAsJsonObject());
                exchange.sendResponseHeaders(exchange.getRequestURI().getPath().equals("/secret") ? 204 : 404, -1);
            }
        });
        receiver.start();
        try {
            String url = "http://127.0.0.1:" + receiver.getAddress().getPort();
            operator.open("hung", 2, FIXED);
            RemoteMBean rule = define(
                    "hung",
                    "on: verdict, match: hung, if: 'event.to == \"FAULTY\"', dump: true, webhook: '" + url
                            + "/secret'");
            operator.application.block("hung", 3);

            await().until(() -> !posts.isEmpty());
            assertThat(posts.get(0).get("rule").getAsString()).isEqualTo("hung");
            assertThat(posts.get(0).getAsJsonObject("event").get("to").getAsString())
                    .isEqualTo("FAULTY");
            assertThat(posts.get(0).getAsJsonObject("pool").get("queueLength").getAsInt())
                    .isEqualTo(1);
            assertThat(Path.of(operator.jvm.awaitOutput("a thread dump is in (\\S+txt);")))
                    .startsWith(state)
                    .content()
                    .contains("\"hung-1\"", "RemoteControlled$Vault.visit", "owned by \"keeper\"");
            assertThat(operator.jvm.err() + rule.get("Definition")).doesNotContain("secret");
            operator.application.release("hung");

            define("broken", "on: memory, cool-down: 1h, webhook: '" + url + "/other'")
                    .await("FailedActions", 1L);
            operator.awaitEvent("failure\\|\\|of rule broken\\|.*answered 404");
            assertThat(operator.rule("broken").get("Enabled")).isEqualTo(true);
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void aSecureWebhookLeavesTheApplicationItsChoiceOfTrustStore(@TempDir Path folder) throws Exception {
        TestCertificate keys = TestCertificate.make(folder);
        HttpsServer receiver = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.setHttpsConfigurator(new HttpsConfigurator(keys.context()));
        receiver.start();
        int port = receiver.getAddress().getPort();
        Path file = Files.writeString(
                folder.resolve("safca.yaml"),
                "rules: [{name: r, on: memory, webhook: 'https://127.0.0.1:" + port + "/'}]");
        try (ChildProcess jvm = ChildProcess.start(program(
                LateTrustStore.class,
                agent("jmx-delay=0s,config=" + file),
                "-Dport=" + port,
                "-Dstore=" + keys.file(),
                "-Dpassword=" + TestCertificate.PASSWORD))) {
            jvm.awaitOutput("failure of rule r.*SSLHandshakeException");
            jvm.assertEnds();
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void delayedFiringsOfATaskThatNeverEndsDoNotPileUp() throws Exception {
        operator.open("piling", 2, FIXED);
        RemoteMBean rule =
                define("piling", "on: task, match: piling, execution: delayed, activity: same, cool-down: 1h, log: x");
        operator.application.repeat("piling", 5000);

        assertThat(rule.get("Dropped")).isEqualTo(5000L - 4096);
    }

    @Test
    void aCollectionIsAnEvent() throws Exception {
        define(
                "collected",
                "on: gc, if: 'event.cause == \"System.gc()\" && event.heapPercent > 0 && event.durationMillis >= 0', notify: collected");
        new RemoteMBean(operator.manager.server(), new ObjectName("java.lang:type=Memory")).call("gc");

        operator.awaitEvent("rule collected\\|alert.*collector=");
    }

    @Test
    void rulesThatSetEachOtherOffAreStopped() throws Exception {
        RemoteMBean pool = operator.open("tug", 2, FIXED);
        RemoteMBean up =
                define("up", "on: reconfiguration, match: tug, if: 'event.to == \"10\"', do: 'tug:ceiling=20'");
        RemoteMBean down =
                define("down", "on: reconfiguration, match: tug, if: 'event.to == \"20\"', do: 'tug:ceiling=10'");
        pool.set("Ceiling", 10);

        up.await("Enabled", false);
        assertThat(List.of(up.get("Firings"), down.get("Firings"))).containsExactly(4L, 4L);
        operator.awaitEvent("failure\\|\\|of rule up\\|.*cascade");
    }

    @Test
    void aRuleThatFailsOnATasksThreadFailsNoTask() throws Exception {
        RemoteMBean pool = operator.open("safe", 2, FIXED);
        RemoteMBean rule =
                define("faulty", "on: task, match: safe, activity: same, if: '1 / int(pool.rejected) > 0', log: x");
        operator.application.submit("safe", 20, 0);

        pool.await("Completed", 20L);
        assertThat((String) rule.get("Failure")).contains("by zero");
        assertThat(pool.get("Managed")).isEqualTo(true);
        rule.call("enable");
        assertThat(rule.get("Enabled")).isEqualTo(true);
    }

    @Test
    void noRuleRunsInModeOffAndNoScriptInModeObserve() throws Exception {
        RemoteMBean pool = operator.open("calm", 2, FIXED);
        RemoteMBean rule = define("eager", "on: task, match: calm, activity: same, do: 'calm:ceiling=9'");
        for (String mode : List.of("off", "observe")) {
            operator.manager.set("Mode", mode);
            operator.application.submit("calm", 1, 0);
        }
        operator.manager.set("Mode", "manage");
        assertThat(List.of(rule.get("Firings"), rule.get("Refusals"), pool.get("Ceiling")))
                .containsExactly(1L, 1L, 16);

        operator.application.submit("calm", 1, 0);
        assertThat(pool.get("Ceiling")).isEqualTo(9);
    }

    @Test
    void thePapersRuleDoublesThePoolUntilItKeepsUp() throws Exception {
        try (Operator own =
                new Operator(agent("config=" + Project.ROOT.resolve("docs/examples/double-the-pool.yaml")))) {
            RemoteMBean pool = own.open("orders", 2, FIXED);

            await().until(() -> {
                own.application.submit("orders", 100, 20);
                return pool.number("Threads") == 16;
            });
            assertThat(own.events())
                    .filteredOn(event -> event.contains("|size|"))
                    .map(event -> event.split("\\|", -1)[4])
                    .containsExactly("4", "8", "16");
            assertThat(List.of(
                            pool.get("Size"),
                            pool.get("Architecture"),
                            own.rule("double-the-pool").get("Enabled")))
                    .containsExactly(16, "HSHA", true);
        }
    }
}
