package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.Batches;
import io.safca.blackbox.programs.LockedQueue;
import io.safca.testkit.ChildProcess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool that serves no requests keeps its size until an operator asks, and the log says how to ask. */
class OrdinaryPoolIT {
    @Test
    void anOverloadedPoolKeepsItsSizeAndOneLineGivesTheRemedy() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(Batches.class, agent(""), "-Dtask=plain"))) {
            assertThat(jvm.awaitOutput("WARN .* partner: advice .*\\R"))
                    .contains("overloaded", "include=partner", "safca set " + jvm.pid() + " partner:mode=manage");
            jvm.awaitOutput("(?s)batch done.*batch done");
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("4");
            assertThat(jvm.err()).containsOnlyOnce("advice");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"awaits-a-timer", "awaits-with-a-timeout"})
    void aWaitThatEndsByItselfIsNoDeadlock(String task) throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(Batches.class, agent(""), "-Dtask=" + task))) {
            jvm.assertEnds();
            assertThat(jvm.out()).isEqualTo("4");
        }
    }

    @Test
    void aGlobMatchesThreadNamesAndOneThatMatchesNothingIsReported() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(
                program(Batches.class, agent("include=*,exclude=partner-*;patrner"), "-Dtask=plain"))) {
            assertThat(jvm.awaitOutput("WARN .* has matched no pool.*\\R"))
                    .contains("exclude=patrner", "the pools are partner");
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("4");
            assertThat(jvm.err()).containsOnlyOnce("has matched no pool");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"include=partner-*", "architecture=elastic"})
    void anIncludedPoolIsLentOnlyWhatFitsInTheHeap(String options) throws Exception {
        try (ChildProcess jvm =
                ChildProcess.start(program(Batches.class, agent(options), "-Dtask=large", "-Xmx128m"))) {
            jvm.assertEnds();
            assertThat(Integer.parseInt(jvm.out())).isBetween(4, 14);
        }
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_23)
    void aSecurityManagerNeitherStopsLoansNorIsWeakenedByThem() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(
                program(Batches.class, agent("include=*"), "-Dtask=sandboxed", "-Djava.security.manager=allow"))) {
            jvm.awaitOutput("batch done with (\\d\\d|[5-9])");
            jvm.assertEnds();
            assertThat(jvm.err()).doesNotContain("WARN safca");
        }
    }

    @Test
    void aProvenDeadlockEndsThoughAnotherPoolsQueueIsLocked() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(LockedQueue.class, agent("")))) {
            jvm.assertEnds();
            assertThat(jvm.out().lines()).containsExactly("fragment", "fragment");
        }
    }
}
