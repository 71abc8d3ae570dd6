package io.safca.demo.cli;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the built jars as a user does. It names the policies that act on counts alone, whatever else the CPU does. */
class DemoIT {
    private static final Path JAR = Path.of(System.getProperty("project.root"), "demo-app/target/safca-demo.jar")
            .toAbsolutePath();

    private record Row(int bare, int withAgent) {}

    @TempDir
    Path folder;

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
    void theThesisExperimentWritesItsFiguresPlotAndLog() throws Exception {
        String report = run("thesis --speed=10 --out=results safca-r");

        Path results = folder.resolve("results");
        assertThat(report).contains(Files.readString(results.resolve("summary.txt")));
        assertThat(results.resolve("summary.txt")).content().containsPattern("SAFCA-R +[\\d.]+ intervals");
        assertThat(results.resolve("intervals.csv")).content().contains("safca-r,12,deadlock,");
        assertThat(results.resolve("safca-r.log")).content().contains("HSHA -> LF by safca-r");
        assertThat(results.resolve("thesis-deadlock.png")).isNotEmptyFile();
    }

    @Test
    void aServerEndsWithItsParent() throws Exception {
        assertThat(run("serve --udp-port=0 --http-port=0 --until-eof")).startsWith("Listening on 127.0.0.1");
    }

    /** Runs the jar with its input closed, and returns what it printed. */
    private String run(String arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", JAR.toString()));
        command.addAll(List.of(arguments.split(" ")));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(120, SECONDS)).as("ended").isTrue();
            String printed = Files.readString(output);
            assertThat(process.exitValue()).as(printed).isZero();
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }

    private static Row row(String report, String name) {
        Matcher match = Pattern.compile("(?m)^" + name + " +(\\d+)(?: \\S+)? {2,}(\\d+)")
                .matcher(report);
        assertThat(match.find()).as(report).isTrue();
        return new Row(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
    }
}
