package io.safca.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the built jars as a user does. It names the policies that act on counts alone, whatever else the CPU does. */
@Tag("slow")
class DemoIT {

    private record BothCounts(int bare, int withAgent) {}

    @Test
    void theBareServerDropsMostOfABurstThatItServesWithTheAgent() throws Exception {
        String report = run("compare --threads=20 --queue=20 --service-time=500ms --calm-rate=20 --burst-rate=160"
                + " --agent-options=policy=safca-q calm=1s burst=3s");

        int requests = row(report, "requests").bare();
        assertThat(row(report, "requests").withAgent()).as(report).isEqualTo(requests);
        assertThat(row(report, "dropped").bare()).as(report).isGreaterThan(requests / 2);
        assertThat(row(report, "served").withAgent()).as(report).isGreaterThan(requests * 95 / 100);
    }

    @Test
    void onlyWithTheAgentDoesTheServerOutliveADeadlock() throws Exception {
        String report = run("compare --threads=4 --queue=10 --service-time=20ms"
                + " --agent-options=policy=safca-r,interval=200ms deadlock=3s");

        assertThat(row(report, "served").bare()).as(report).isZero();
        assertThat(row(report, "served").withAgent()).as(report).isPositive();
        assertThat(row(report, "unanswered").withAgent()).as(report).isEqualTo(4);
    }

    @Test
    void aServerEndsWithItsParent() throws Exception {
        assertThat(run("serve --udp-port=0 --http-port=0 --until-eof")).startsWith("Listening on 127.0.0.1");
    }

    /** Runs the jar with its input closed, and returns what it printed. */
    private static String run(String arguments) throws IOException, InterruptedException {
        ProcessBuilder command = JavaCommand.java("-Xmx256m", "-jar", Project.DEMO_JAR.toString());
        try (ChildProcess demo = ChildProcess.start(JavaCommand.append(command, arguments.split(" ")))) {
            demo.assertEnds();
            return demo.output();
        }
    }

    private static BothCounts row(String report, String name) {
        Matcher match = Pattern.compile("(?m)^" + name + " +(\\d+)(?: \\S+)? {2,}(\\d+)")
                .matcher(report);
        assertThat(match.find()).as(report).isTrue();
        return new BothCounts(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
    }
}
