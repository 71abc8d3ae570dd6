package io.safca.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            load --port=0 storm=5s                | 'storm=5s' is not a phase
            load --port=0 calm                    | 'calm' is not a phase
            load --port=0 calm=5                  | '5' is not a duration
            load --port=0 calm=0s                 | must last longer than 0s
            load --port=0 --burst-rate=0 burst=1s | rate of a burst phase must be above 0
            load --port=0 burst=999m              | the limit is 2000000
            serve --threads=1                     | at least 2 threads
            serve --queue=0                       | at least 1 slot
            serve --udp-port=70000                | port out of range
            serve --database=nowhere              | 'nowhere' is not an address
            database --port=0 --knee=0            | at least 1 query
            compare --agent=missing.jar           | there is no jar at
            """)
    void badInputIsAUsageErrorThatNamesTheCause(String arguments, String cause) {
        var err = new StringWriter();

        int status = Demo.commandLine().setErr(new PrintWriter(err, true)).execute(arguments.split(" "));

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains(cause).doesNotContain("\tat ");
    }
}
