package io.safca.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Outcome;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Help, completion, and what wrong usage prints. */
class HelpTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    static Stream<String> commands() {
        return Safca.commandLine().getSubcommands().values().stream()
                .filter(command ->
                        command.getCommand() instanceof Runnable || command.getCommand() instanceof Callable<?>)
                .map(CommandLine::getCommandName);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasExamplesOfItsOwn(String name) {
        Outcome help = InProcess.run(name, "--help");

        assertThat(help.exit()).isZero();
        assertThat(help.out()).containsSubsequence("Examples:", "safca " + name);
        assertThat(footer(name))
                .isNotEqualTo(
                        Safca.commandLine().getCommandSpec().usageMessage().footer());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "attach", "pools", "top", "switch", "resume", "set", "undo", "explain", "probes", "events", "mode",
                "check"
            })
    void theExamplesParse(String name) {
        assertThat(footer(name)).allSatisfy(example -> {
            ParseResult parsed = Safca.commandLine().parseArgs(arguments(example));
            assertThat(parsed.subcommand().commandSpec().name()).isEqualTo(name);
        });
    }

    @Test
    void everyFleetCommandHasExamplesThatParse() {
        assertThat(Safca.commandLine().getSubcommands().get("fleet").getSubcommands())
                .allSatisfy((name, command) -> assertThat(
                                command.getCommandSpec().usageMessage().footer())
                        .filteredOn(line -> line.startsWith("  safca "))
                        .isNotEmpty()
                        .allSatisfy(example -> assertThat(Safca.commandLine()
                                        .parseArgs(arguments(example))
                                        .subcommand()
                                        .subcommand()
                                        .commandSpec()
                                        .name())
                                .isEqualTo(name)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "top | `safca attach` lists the JVMs | `safca top --help`",
                "resume 1 | `safca pools TARGET` lists the pools | `safca resume --help`",
                "tpo | The commands are attach, pools, endpoints, top | `safca --help`",
                "top 1 --intervall 5s | Possible solutions: --interval | `safca top --help`",
                "top 1 --count 0 | must be 1 or more | `safca top --help`",
                "top 1 --sort size | is not one of verdict, name | `safca top --help`"
            })
    void wrongUsageSaysInAFewLinesWhatToDoNext(String line, String remedy, String help) {
        Outcome outcome = InProcess.run(line.split(" ", -1));

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).startsWith("safca: ").contains(remedy, help);
        assertThat(outcome.err().lines()).hasSizeLessThan(8);
    }

    @Test
    void withNoArgumentsTheCommandsAreDescribed() {
        Outcome outcome = InProcess.run();

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("Watch the pools live", "Examples:");
    }

    @Test
    void theCompletionScriptKnowsCommandsOptionsAndChoices() {
        assertThat(InProcess.run("completion").out())
                .contains("complete -F _complete_safca", "bashcompinit", "_picocli_safca_top", "--interval")
                .contains("\"elastic\"", "\"observe\"", "\"p99\"");
    }

    private static String[] footer(String name) {
        return Safca.commandLine()
                .getSubcommands()
                .get(name)
                .getCommandSpec()
                .usageMessage()
                .footer();
    }

    /** What a shell would hand to the first command of the line. */
    private static String[] arguments(String example) {
        return WORD.matcher(example)
                .results()
                .skip(1)
                .takeWhile(word -> !word.group().matches("[|>#&].*"))
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toArray(String[]::new);
    }
}
