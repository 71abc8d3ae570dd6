package io.safca.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.benchmarks.results.ResultsPage;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            predict --console=missing.jar | there is no jar at
            thesis --speed=3              | the speed must be
            thesis --speed=5 --full-scale | not both
            thesis safca-z                | safca-q
            scoreboard --run-time=5       | '5' is not a duration
            deadline --peaks=7            | the peak must be from 1 to 6
            servers --minutes=0           | --minutes must be from 1
            incidents --incident=0        | must be whole seconds
            scale --nodes=0               | --nodes from 1
            """)
    void badInputIsAUsageErrorThatNamesTheCause(String arguments, String cause) {
        var err = new StringWriter();
        int status = Benchmarks.commandLine().setErr(new PrintWriter(err, true)).execute(arguments.split(" "));
        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains(cause).doesNotContain("\tat ");
    }

    @ParameterizedTest
    @CsvSource({
        "scoreboard, scoreboard deadline fairness",
        "overhead, overhead footprint-start footprint-idle footprint-heap footprint-scrape footprint-churn",
        "servers, burst database hang nested throughput soak",
        "incidents, incidents",
        "thesis, thesis",
        "predict, predict",
        "fleet, commit scale share supervise"
    })
    void eachBenchmarkHasARegionOnItsPage(String page, String regions) {
        for (String region : regions.split(" ", -1)) {
            assertThat(ResultsPage.named(page).file())
                    .content()
                    .containsSubsequence("<!-- begin " + region + " -->", "<!-- end " + region + " -->");
        }
    }
}
