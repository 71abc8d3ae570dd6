package io.safca.console.supervise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
@DisabledOnOs(OS.WINDOWS)
class OperatorTest {
    private static final List<Step> REPLACE = List.of(Step.ADD, Step.DRAIN, Step.REMOVE);

    @TempDir
    Path folder;

    private final Map<Step, Script> commands = new EnumMap<>(Step.class);
    private final Operator operator =
            new Operator(Rounds.settings(new Settings.Limits(1, 5, 1), commands, Duration.ZERO));
    private final List<String> news = new ArrayList<>();

    @Test
    void aValueStaysOneArgumentAndText() throws Exception {
        String name = "a b; $(touch x) '{count}' $1\\";
        record(Step.ADD, "add", "{count}");
        record(Step.DRAIN, "{name}", "{\"a\":{\"b\":1}}", "${HOME}");
        record(Step.REMOVE, "--node={name}", "{count}");

        operator.perform(action(Action.Kind.REPLACE, name, REPLACE), news::add);

        assertThat(calls()).containsExactly("add", "4", name, "{\"a\":{\"b\":1}}", "${HOME}", "--node=" + name, "3");
    }

    @ParameterizedTest
    @CsvSource({"--all, could pass for an option", "@file, could pass for an option", "a\tb, control character"})
    void anUnsafeValueStopsTheActionBeforeItsFirstStep(String name, String cause) {
        record(Step.ADD, "add");
        record(Step.REMOVE, "{name}");

        assertThatThrownBy(() -> operator.perform(action(Action.Kind.REPLACE, name, REPLACE), news::add))
                .hasMessageContaining(cause);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theOldNodeStaysIfItsReplacementFails() {
        give(Step.ADD, Duration.ofSeconds(50), "echo no machine >&2; exit 3");
        record(Step.REMOVE, "{name}");

        assertThatThrownBy(() -> operator.perform(action(Action.Kind.REPLACE, "a", REPLACE), news::add))
                .hasMessage("add: sh exited with 3: no machine");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDrainedNodeIsRestartedIfItsReplacementFails() throws Exception {
        record(Step.DRAIN, "drain");
        give(Step.ADD, Duration.ofSeconds(50), "echo no machine >&2; exit 3");
        record(Step.REMOVE, "remove");
        record(Step.RESTART, "restart", "{name}", "{count}");
        Action action = action(Action.Kind.REPLACE, "a", List.of(Step.DRAIN, Step.ADD, Step.REMOVE));

        assertThatThrownBy(() -> operator.perform(action, news::add))
                .hasMessage("add: sh exited with 3: no machine; the node was restarted in place instead");
        assertThat(calls()).containsExactly("drain", "restart", "a", "3");
    }

    @Test
    void aNodeThatIsLeftDrainedIsReported() throws Exception {
        record(Step.DRAIN, "drain");
        give(Step.REMOVE, Duration.ofSeconds(50), "echo busy >&2; exit 1");
        record(Step.RESTART, "restart");
        Action action = action(Action.Kind.REMOVE, "a", List.of(Step.DRAIN, Step.REMOVE));

        assertThatThrownBy(() -> operator.perform(action, news::add))
                .hasMessage("remove: sh exited with 1: busy; the node may still be out of the balancer");
        assertThat(calls()).containsExactly("drain");
    }

    @Test
    void aNodeThatCannotBeDrainedIsRestartedButNotRemoved() throws Exception {
        give(Step.DRAIN, Duration.ofSeconds(50), "exit 1");
        record(Step.RESTART, "restart");
        record(Step.REMOVE, "remove");

        operator.perform(action(Action.Kind.RESTART, "a", List.of(Step.DRAIN, Step.RESTART)), news::add);
        assertThatThrownBy(() ->
                        operator.perform(action(Action.Kind.REMOVE, "a", List.of(Step.DRAIN, Step.REMOVE)), news::add))
                .hasMessageStartingWith("drain: ");

        assertThat(calls()).containsExactly("restart");
        assertThat(news).singleElement().asString().contains("goes on without draining");
    }

    @Test
    void aCommandIsKilledAtItsTimeout() {
        give(Step.ADD, Duration.ofMillis(100), "exec sleep 55");

        assertThatThrownBy(() -> operator.perform(action(Action.Kind.ADD, "a", List.of(Step.ADD)), news::add))
                .hasMessageContaining("killed after its timeout of 100 ms");
        await().until(() -> ProcessHandle.current()
                .children()
                .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 55")));
    }

    @Test
    void onlyDrainingMayBeLeftOut() {
        record(Step.ADD, "add");
        assertThat(operator.lacks(action(Action.Kind.REPLACE, "a", REPLACE))).hasValue(Step.REMOVE);

        record(Step.REMOVE, "remove");
        assertThat(operator.lacks(action(Action.Kind.REPLACE, "a", REPLACE))).isEmpty();
    }

    private static Action action(Action.Kind kind, String node, List<Step> steps) {
        return new Action(kind, Seen.member(node), steps, 3, "a test");
    }

    private void record(Step step, String... arguments) {
        give(step, Duration.ofSeconds(50), "printf '%s\\n' \"$@\" >> calls", arguments);
    }

    private void give(Step step, Duration timeout, String script, String... arguments) {
        List<Template> program = Stream.concat(Stream.of("sh", "-c", script, "sh"), Stream.of(arguments))
                .map(Template::new)
                .toList();
        commands.put(step, new Script(List.of(program), timeout, folder));
    }

    private List<String> calls() throws IOException {
        return Files.readAllLines(folder.resolve("calls"));
    }
}
