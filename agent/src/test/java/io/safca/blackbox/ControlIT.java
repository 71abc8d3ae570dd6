package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.CALLER_RUNS;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.QUEUE_OF_TWO;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.Notification;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What an operator can change through the MBeans, and what they hear of it. */
class ControlIT {
    private static final String INCLUDED = "; this ordinary pool is included from now on";
    private static final List<Notification> notifications = new CopyOnWriteArrayList<>();

    private static Operator operator;

    @BeforeAll
    static void start() throws Exception {
        operator = new Operator(agent("policy=manual,exclude=partner*"));
        operator.manager
                .server()
                .addNotificationListener(
                        operator.manager.name(), (notification, unused) -> notifications.add(notification), null, null);
    }

    @AfterAll
    static void stop() throws Exception {
        operator.close();
    }

    @Test
    void aSwitchServesTheBacklogUpToTheCeilingAndIsAnnounced() throws Exception {
        RemoteMBean pool = operator.open("orders", 2, FIXED);
        assertThat((String[]) pool.get("Architectures")).startsWith("HSHA", "DTC", "LF", "ELASTIC");
        operator.application.block("orders", 7);
        pool.await("QueueLength", 5);
        pool.set("Ceiling", 6);
        long before = System.currentTimeMillis();

        assertThat(pool.call("switchTo", "Elastic", 0L))
                .isEqualTo("orders: architecture HSHA -> ELASTIC, pinned until resumed" + INCLUDED);
        await().until(() -> operator.application.blocked("orders") == 6);
        assertThat(pool.get("BorrowedThreads")).isEqualTo(4);
        CompositeData event = awaitEvent("orders", "ELASTIC");
        assertThat(event.getAll(new String[] {"who", "subject", "from"}))
                .containsExactly("operator", "architecture", "HSHA");
        assertThat((long) event.get("time")).isBetween(before, System.currentTimeMillis());
        assertThat((String) event.get("reason")).contains("2 threads, 5 queued");
        CompositeData[] polled =
                (CompositeData[]) operator.manager.call("eventsSince", (long) event.get("sequence") - 1);
        assertThat(List.copyOf(polled[0].values())).isEqualTo(List.copyOf(event.values()));
        operator.jvm.awaitOutput("INFO safca - \\d{4}-\\S+Z orders: architecture HSHA -> ELASTIC by operator: pinned");

        operator.application.release("orders");
        pool.call("resume");
        assertThat(pool.get("Pinned")).isEqualTo(false);
        pool.await("BorrowedThreads", 0);
    }

    @Test
    void aPolicysDecisionIsAnnouncedWithItsNumbers() throws Exception {
        RemoteMBean pool = operator.open("bursty", 2, QUEUE_OF_TWO);
        pool.set("Policy", "safca-q");
        operator.application.block("bursty", 2);
        pool.await("BusyThreads", 2);
        operator.application.block("bursty", 6);

        CompositeData event = awaitEvent("bursty", "DTC");
        assertThat(event.get("who")).isEqualTo("safca-q");
        assertThat((String) event.get("reason")).contains("2 residents");
        assertThat(pool.get("Rejected")).isEqualTo(0L);
        operator.application.release("bursty");
    }

    @Test
    void aPinExpiresEvenInAnIdlePool() throws Exception {
        RemoteMBean pool = operator.open("brief", 2, FIXED);

        assertThat((String) pool.call("switchTo", "lf", 1L)).endsWith("pinned for 1 s" + INCLUDED);
        CompositeData expiry = awaitEvent("brief", "HSHA");
        assertThat(expiry.getAll(new String[] {"who", "from"})).containsExactly("agent", "LF");
        assertThat(pool.get("Architecture")).isEqualTo("HSHA");
        assertThat(pool.get("Pinned")).isEqualTo(false);
    }

    @Test
    void aSerialPoolRefusesEverySwitchButHsha() throws Exception {
        RemoteMBean pool = operator.open("journal", 1, FIXED);

        assertThatThrownBy(() -> pool.set("Architecture", "dtc"))
                .hasRootCauseMessage(
                        "journal cannot be DTC: it is serial: its maximum is one thread (built-in constraint supported-change)");
        pool.set("Architecture", "HS/HA");
        assertThat((String[]) pool.get("Architectures")).containsExactly("HSHA");
        assertThat(pool.get("Managed")).isEqualTo(false);
    }

    @Test
    void aGuardedPoolTakesASwitchByItsExactNameOnly() throws Exception {
        RemoteMBean pool = operator.open("throttled", 2, CALLER_RUNS);

        assertThatThrownBy(() -> operator.manager.call("reconfigure", "thrott*:architecture=dtc"))
                .rootCause()
                .hasMessageContainingAll("guarded", "CallerRunsPolicy");
        assertThat(pool.get("Managed")).isEqualTo(false);
        pool.call("switchTo", "dtc", 0L);
        operator.application.block("throttled", 5);
        await().until(() -> operator.application.blocked("throttled") == 5);
        operator.application.release("throttled");
    }

    @Test
    void anExcludedPoolIsMeasuredAndRefusesASwitch() throws Exception {
        RemoteMBean pool = operator.open("partner-api", 2, FIXED);
        operator.application.submit("partner-api", 3, 0);

        pool.await("Completed", 3L);
        assertThat(pool.get("Mode")).isEqualTo("observe");
        assertThatThrownBy(() -> pool.call("switchTo", "dtc", 0L))
                .hasRootCauseMessage(
                        "partner-api cannot be DTC: the exclude option names it (built-in constraint supported-change)");
    }

    @Test
    void aChangeHoldsForTheNextPoolOfThatName() throws Exception {
        RemoteMBean pool = operator.open("nightly", 2, FIXED);
        pool.set("Ceiling", 5);
        operator.application.close("nightly");
        operator.application.open("nightly", 3, FIXED);

        await().ignoreExceptions().until(() -> pool.number("Size") == 3);
        assertThat(pool.get("Ceiling")).isEqualTo(5);
    }

    @Test
    void everythingIsDescribedAndParametersHaveNames() throws Exception {
        List<String> signatures = new ArrayList<>();
        for (RemoteMBean bean : List.of(
                operator.manager,
                new RemoteMBean(operator.manager.server(), new ObjectName("safca:type=Fleet")),
                operator.jvmProbe(),
                operator.open("described", 2, FIXED))) {
            MBeanInfo info = bean.server().getMBeanInfo(bean.name());
            List<MBeanFeatureInfo> features = new ArrayList<>(List.of(info.getAttributes()));
            for (MBeanOperationInfo operation : info.getOperations()) {
                List<MBeanFeatureInfo> parameters = List.of(operation.getSignature());
                features.add(operation);
                features.addAll(parameters);
                signatures.add(operation.getName()
                        + parameters.stream().map(MBeanFeatureInfo::getName).toList());
            }
            assertThat(info.getDescription()).doesNotContain("management interface");
            assertThat(features)
                    .allSatisfy(feature -> assertThat(feature.getDescription())
                            .contains(" ")
                            .doesNotContain("exposed for management"));
        }
        assertThat(signatures)
                .contains(
                        "reconfigure[script]",
                        "commit[script, who, why]",
                        "remove[type, name]",
                        "addChild[child]",
                        "eventsSince[sequence]",
                        "switchTo[architecture, seconds]",
                        "resume[]",
                        "explain[]");
    }

    @Test
    void theManualNamesEveryAttributeAndOperation() throws Exception {
        String manual = Files.readString(Project.ROOT.resolve("docs/reference/mbeans.md"));
        for (RemoteMBean bean : List.of(operator.manager, operator.jvmProbe(), operator.open("documented", 2, FIXED))) {
            MBeanInfo info = bean.server().getMBeanInfo(bean.name());

            assertThat(info.getAttributes())
                    .extracting(each -> "`" + each.getName() + "`")
                    .allMatch(manual::contains);
            assertThat(info.getOperations())
                    .extracting(each -> "`" + each.getName() + "(")
                    .allMatch(manual::contains);
        }
    }

    private static CompositeData awaitEvent(String pool, String to) {
        return await().until(
                        () -> notifications.stream()
                                .filter(notification -> notification.getType().equals("safca.architecture"))
                                .map(notification -> (CompositeData) notification.getUserData())
                                .filter(event -> event.get("pool").equals(pool)
                                        && event.get("to").equals(to))
                                .toList(),
                        events -> !events.isEmpty())
                .get(0);
    }
}
