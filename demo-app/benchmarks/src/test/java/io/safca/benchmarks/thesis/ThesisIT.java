package io.safca.benchmarks.thesis;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.benchmarks.Benchmarks;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Project;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the built jars. SAFCA-R acts on counts alone, whatever else the CPU does. */
@Tag("slow")
class ThesisIT {
    @Test
    void oneVariantWritesItsFiguresPlotAndLogAndLeavesThePage(@TempDir Path results) throws Exception {
        Path page = ResultsPage.named("thesis").file();
        String published = Files.readString(page);
        Path target = Project.ROOT.resolve("demo-app/benchmarks/target");

        Outcome run = ChildProcess.run(JavaCommand.java(
                "-Xmx256m",
                "-Djava.awt.headless=true",
                "-Dproject.root=" + Project.ROOT,
                "-cp",
                target + "/safca-benchmarks.jar" + File.pathSeparator + target + "/lib/*",
                Benchmarks.class.getName(),
                "thesis",
                "--speed=10",
                "--out=" + results,
                "safca-r"));

        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(run.out()).contains(Files.readString(results.resolve("summary.txt")));
        assertThat(results.resolve("summary.txt")).content().containsPattern("SAFCA-R[ |]+[\\d.]+ intervals");
        assertThat(results.resolve("intervals.csv")).content().contains("safca-r,12,deadlock,");
        assertThat(results.resolve("safca-r.log")).content().contains("HSHA -> LF by safca-r");
        assertThat(results.resolve("thesis-deadlock.png")).isNotEmptyFile();
        assertThat(page).hasContent(published);
    }
}
