package io.safca.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.fleet.commit.Proposal;
import io.safca.protocol.config.OptionsCheck;
import io.safca.testkit.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The console takes a value wherever the agent does, and means the same by it. */
class SharedValuesTest {
    private static final String PREDICT = "predict --arrival-rate=1 --threads=4 --tasks=10000 --json ";

    @ParameterizedTest
    @CsvSource({"1.5s, 1500", "250MS, 250", ".025m, 1500"})
    void everyFlagThatTakesADurationTakesTheAgents(String text, long millis) {
        assertThat(OptionsCheck.problems("interval=" + text)).isEmpty();
        CommandLine safca = Safca.commandLine();
        List<CommandLine> commands = withSubcommands(safca).toList();
        int flags = 0;
        for (CommandLine command : commands) {
            command.getCommandSpec().parser().collectErrors(true); // Its other arguments are left out.
            for (OptionSpec flag : command.getCommandSpec().options()) {
                if (flag.type() == Duration.class) {
                    String line = command.getCommandSpec().qualifiedName() + " " + flag.longestName() + "=" + text;
                    safca.parseArgs(line.substring("safca ".length()).split(" ", -1));
                    assertThat(flag.<Duration>getValue()).as(line).hasMillis(millis);
                    flags++;
                }
            }
        }
        assertThat(flags).isGreaterThan(commands.size());
        assertThat(predict("--run-time=const:" + text).get("runMeanMillis").getAsDouble())
                .isEqualTo((double) millis);
    }

    @ParameterizedTest
    @CsvSource({"1.5x, 6", "8X, 32", "5, 5"})
    void predictTakesTheAgentsCeiling(String text, int threads) {
        assertThat(OptionsCheck.problems("ceiling=" + text)).isEmpty();
        assertThat(predict("--run-time=exp:1s --architecture=elastic --ceiling=" + text)
                        .get("ceiling")
                        .getAsInt())
                .isEqualTo(threads);
    }

    @Test
    void predictTakesAnArchitectureThatItsOwnJvmMayLack() {
        assertThat(predict("--run-time=exp:1s --architecture=virtual")
                        .get("architecture")
                        .getAsString())
                .isEqualTo("VIRTUAL");
    }

    @ParameterizedTest
    @CsvSource({
        "orders:size=1.5x, true, false",
        "orders:size=12; x*:ceiling=2x, false, false",
        "orders:size=default, false, false",
        "orders:architecture=virtual, false, true",
        "a:architecture=lf; b:policy=mine, false, false"
    })
    void aFleetsChangeReadsAScriptAsTheAgentDoes(String script, boolean multiplies, boolean onePin) {
        Proposal proposal = new Proposal(script, 0, "", "");

        assertThat(proposal.multipliesASize()).isEqualTo(multiplies);
        assertThat(proposal.isOnePin()).isEqualTo(onePin);
    }

    private static Stream<CommandLine> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command),
                command.getSubcommands().values().stream().flatMap(SharedValuesTest::withSubcommands));
    }

    private static JsonObject predict(String flags) {
        Outcome outcome = InProcess.run((PREDICT + flags).split(" ", -1));
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return JsonParser.parseString(outcome.out()).getAsJsonObject();
    }
}
