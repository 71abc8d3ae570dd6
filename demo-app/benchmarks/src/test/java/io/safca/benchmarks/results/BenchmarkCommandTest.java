package io.safca.benchmarks.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.safca.benchmarks.jvm.Platform;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class BenchmarkCommandTest {
    private static final String PAGE = """
            # Speed
            <!-- begin speed -->
            old
            <!-- end speed -->
            Method
            <!-- begin size -->
            other
            <!-- end size -->
            """;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private Path page;

    @Command(name = "speed")
    static final class SpeedCommand extends BenchmarkCommand {
        @Option(names = "--rounds")
        int rounds = 9;

        @Option(names = "--resume")
        boolean resume;

        @Parameters(paramLabel = "ROW")
        List<String> rows = List.of();

        SpeedCommand(Path page) {
            super(new ResultsPage(page), "--resume");
        }

        @Override
        public Integer call() throws IOException {
            var table = new ResultTable("Pool", "Rounds");
            table.row("a|b", Cells.count(rounds));
            Plot plot = new Plot(Files.writeString(folder().resolve("speed.png"), "pixels"), "Speed");
            report("speed", new Platform(17, "17.0.1", "Linux", 2), table.markdown(), List.of(plot));
            return 0;
        }
    }

    @BeforeEach
    void writePage() throws IOException {
        page = Files.writeString(folder.resolve("speed.md"), PAGE);
    }

    @Test
    void aWholeRunRewritesItsOwnRegionAndPlots() {
        run("--resume");
        run("--resume");

        assertThat(page).hasContent(PAGE.replace("old\n", """

                These figures were measured on 2 cores (Linux) with JDK 17.0.1.

                | Pool | Rounds |
                |------|-------:|
                | a\\|b |      9 |

                ![Speed](images/speed.png)

                """));
        assertThat(folder.resolve("images/speed.png")).hasContent("pixels");
    }

    @ParameterizedTest
    @CsvSource({"--rounds=1, --rounds", "burst, ROW"})
    void aChangedRunIsOnlyPrinted(String argument, String named) {
        run(argument);

        assertThat(page).hasContent(PAGE);
        assertThat(folder.resolve("images")).doesNotExist();
        assertThat(out.toString()).contains("| Pool | Rounds |");
        assertThat(err.toString()).contains("stays as it is, because the run was changed by " + named);
    }

    @Test
    void aPageWithoutTheRegionIsLeftAlone() {
        assertThatIOException()
                .isThrownBy(() -> new ResultsPage(page).rewrite("heap", "new", List.of()))
                .withMessageContaining("has no region heap");
        assertThat(page).hasContent(PAGE);
    }

    private void run(String argument) {
        var command = new CommandLine(new SpeedCommand(page))
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err, true));
        assertThat(command.execute("--out=" + folder.resolve("results"), argument))
                .as("%s", err)
                .isZero();
    }
}
