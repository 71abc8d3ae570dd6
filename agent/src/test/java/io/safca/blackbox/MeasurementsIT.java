package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.PRIORITY;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.QUEUE_OF_TWO;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.SCHEDULED;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.RemoteControlledMXBean;
import io.safca.testkit.RemoteMBean;
import java.util.List;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the MBeans report. No policy lends here, so the numbers are those of the application's own pools. */
class MeasurementsIT {
    private static Operator operator;
    private static RemoteControlledMXBean application;

    @BeforeAll
    static void start() throws Exception {
        operator = new Operator(agent("policy=manual"));
        application = operator.application;
    }

    @AfterAll
    static void stop() throws Exception {
        operator.close();
    }

    @Test
    void countersAreExact() throws Exception {
        RemoteMBean pool = operator.open("exact", 2, QUEUE_OF_TWO);
        application.block("exact", 2);
        pool.await("BusyThreads", 2);
        application.block("exact", 7);

        assertThat(pool.get("Submitted")).isEqualTo(9L);
        assertThat(pool.get("Rejected")).isEqualTo(5L);
        assertThat(pool.get("QueueLength")).isEqualTo(2);
        assertThat(pool.get("Completed")).isEqualTo(0L);
        assertThat(pool.explain()).contains("5 of 9 tasks rejected so far");
        application.release("exact");
        pool.await("Completed", 4L);
        assertThat(pool.get("ThreadsCreated")).isEqualTo(2L);
    }

    @Test
    void theHistoryHasEveryTaskOfAPoolThatNobodyWatched() throws Exception {
        operator.open("past", 2, QUEUE_OF_TWO);
        application.block("past", 2);
        operator.pool("past").await("BusyThreads", 2);
        application.block("past", 7);
        application.release("past");

        await().untilAsserted(() -> {
            List<CompositeData> points = List.of((CompositeData[]) operator.manager.call("history", "past", 0L));
            assertThat(List.of("submitted", "completed", "rejected"))
                    .map(count -> points.stream()
                            .mapToLong(point -> (Long) point.get(count))
                            .sum())
                    .containsExactly(9L, 4L, 5L);
        });
        assertThat((String[]) operator.manager.call("poolsWithHistory")).contains("past");
    }

    @Test
    void countersStayExactWhereTimesAreSampled() throws Exception {
        RemoteMBean pool = operator.open("flood", 2, FIXED);
        application.submit("flood", 50_001, 0);

        pool.await("Completed", 50_001L);
        assertThat(pool.get("Submitted")).isEqualTo(50_001L);
    }

    /** An average of the pools' medians would be half the slow one's; the median of all the tasks is a quick one's. */
    @Test
    void theJvmProbeMergesHistogramsAndAddsCounts() throws Exception {
        RemoteMBean jvm = operator.jvmProbe();
        double before = jvm.number("Completed");
        RemoteMBean quick = operator.open("quick", 4, FIXED);
        RemoteMBean slow = operator.open("slow", 2, FIXED);
        application.submit("quick", 100, 0);
        application.submit("slow", 2, 400);
        quick.await("Completed", 100L);
        slow.await("Completed", 2L);

        await().until(() -> slow.number("RunP50Millis") >= 400);
        assertThat(jvm.number("RunP50Millis")).isLessThan(slow.number("RunP50Millis") / 4);
        assertThat(jvm.number("RunMaxMillis")).isGreaterThanOrEqualTo(slow.number("RunMaxMillis"));
        assertThat(jvm.number("Completed")).isGreaterThanOrEqualTo(before + 102);
        assertThat((String[]) jvm.get("Children")).contains("quick", "slow");
        assertThat((String[]) jvm.get("Parents")).isEmpty();
    }

    /** Whatever the order, the last of six tasks starts after two rounds. */
    @Test
    void aPriorityQueueHasWaits() throws Exception {
        RemoteMBean pool = operator.open("ranked", 2, PRIORITY);
        application.submit("ranked", 6, 100);
        pool.await("Completed", 6L);

        await().until(() -> pool.number("WaitMaxMillis") >= 100 && pool.number("ResponseMaxMillis") >= 200);
    }

    @Test
    void aScheduledTaskCountsOnceItStarts() throws Exception {
        RemoteMBean pool = operator.open("timer", 2, SCHEDULED);
        application.schedule("timer");
        application.submit("timer", 3, 0);
        pool.await("Completed", 3L);

        assertThat(pool.get("Submitted")).isEqualTo(3L);
        pool.await("QueueLength", 0);
    }

    @Test
    void shortLivedPoolsFromOneSiteFoldIntoOneName() throws Exception {
        application.churn(50);

        RemoteMBean pool = operator.pool("RemoteControlled.churn");
        pool.await("Completed", 100L);
        assertThat(pool.get("Submitted")).isEqualTo(100L);
        assertThat((String[]) operator.jvmProbe().get("Children"))
                .filteredOn(name -> name.contains("churn"))
                .containsExactly("RemoteControlled.churn");
    }

    @Test
    void explainNamesTheFrameAndTheOwnerOfTheLock() throws Exception {
        RemoteMBean pool = operator.open("locked", 3, FIXED);
        application.block("locked", 5);

        await().untilAsserted(() -> assertThat(pool.explain())
                .containsPattern("3 workers waiting at \\S+Vault.visit\\(RemoteControlled.java:\\d+\\)")
                .contains("Vault held by \"keeper\"", "2 tasks queued, the oldest for "));
        application.release("locked");
        pool.await("Completed", 5L);
    }
}
