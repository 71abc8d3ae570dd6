package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static java.lang.Integer.parseInt;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.UdpServer;
import io.safca.testkit.ChildProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that is correct on a bare JVM, with no options: its bursts are absorbed where that does it no harm. */
class RequestPoolIT {
    /** A pause of the JVM counts in the usual run time. Beside these tasks, half a second does not make served ones look too short. */
    private static final String LONG_TASKS = "-Drun=100";

    private record Burst(int failed, int peak, int threads) {}

    private record Run(List<Burst> bursts, String log) {}

    private static Run run(String options, String... flags) throws Exception {
        return runUntil("started", options, flags);
    }

    /** The first burst goes on until the log has a match. */
    private static Run runUntil(String logged, String options, String... flags) throws Exception {
        String[] all = Stream.concat(Stream.of(agent(options), "-Xmx256m"), Stream.of(flags))
                .toArray(String[]::new);
        try (ChildProcess jvm = ChildProcess.start(program(UdpServer.class, all))) {
            jvm.awaitOutput(logged);
            jvm.assertEnds();
            return new Run(
                    Pattern.compile("failed=(\\d+) peak=(\\d+) threads=(\\d+)")
                            .matcher(jvm.out())
                            .results()
                            .map(line -> new Burst(
                                    parseInt(line.group(1)), parseInt(line.group(2)), parseInt(line.group(3))))
                            .toList(),
                    jvm.err());
        }
    }

    @Test
    void burstsAreAbsorbedByTheSameBorrowedThreads() throws Exception {
        List<Burst> bursts = run("ceiling=2x", "-Dhandler=plain", "-Dlent=true", "-Dbursts=3", "-Dburst=400")
                .bursts();

        assertThat(bursts).hasSize(3).allMatch(burst -> burst.failed == 0 && burst.peak > 20);
        assertThat(bursts.get(2).threads).isLessThanOrEqualTo(44);
    }

    @Test
    void aPartnersLimitIsLearnedOnceAndOutlastsARestart(@TempDir Path state) throws Exception {
        Run first = runUntil(
                "learned limit", "state=" + state, "-Dhandler=refused-with-exception", LONG_TASKS, "-Dburst=80");
        Run restarted = run("state=" + state, "-Dhandler=refused-with-exception", "-Dbursts=1", "-Dburst=200");

        assertThat(first.bursts.get(0).failed).isBetween(1, 12);
        assertThat(first.bursts.get(1).failed).isZero();
        assertThat(first.log).containsPattern("WARN .* orders: learned limit none -> 20 .* safca lift \\d+ orders");
        assertThat(restarted.bursts).containsExactly(new Burst(0, 20, 20));
    }

    @Test
    void aRefusalThatOnlyEndsATaskTooSoonCountsToo() throws Exception {
        Run run = runUntil("learned limit", "", "-Dhandler=refused-in-silence", LONG_TASKS, "-Dbursts=1", "-Dburst=80");

        assertThat(run.bursts.get(0).failed).isBetween(1, 12);
        assertThat(run.log).contains("learned limit none -> 20", "ended far too soon");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flaky", "cached"})
    void usualFailuresAndCacheHitsCostNoLoan(String handler) throws Exception {
        Run run = run("", "-Dhandler=" + handler, "-Dlent=true");

        assertThat(run.bursts.get(1).peak).isGreaterThan(20);
        assertThat(run.log).doesNotContain("learned limit");
    }

    @Test
    void largeRequestsAreLentOnlyWhatFitsInTheHeap() throws Exception {
        assertThat(run("", "-Dhandler=large", "-Drun=100", "-Dbursts=1", "-Dburst=160")
                        .bursts())
                .singleElement()
                .matches(burst -> burst.failed == 0);
    }
}
