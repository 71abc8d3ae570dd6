package io.safca.console.fleet.supervise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.safca.console.fleet.supervise.diagnose.NodeEvidence;
import io.safca.console.fleet.supervise.plan.Action;
import io.safca.console.fleet.supervise.plan.PlannerDriver;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.ExternalCommand;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.supervise.settings.Template;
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
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The actions are sh scripts")
class ActionRunnerTest {
    private static final List<ActionStep> REPLACE = List.of(ActionStep.ADD, ActionStep.DRAIN, ActionStep.REMOVE);

    @TempDir
    Path folder;

    private final Map<ActionStep, ExternalCommand> commands = new EnumMap<>(ActionStep.class);
    private final ActionRunner operator = new ActionRunner(
            PlannerDriver.settings(new SupervisorSettings.Limits(1, 5, 1), commands, Duration.ZERO),
            ActionJournal.NONE);
    private final List<String> news = new ArrayList<>();

    @Test
    void aValueStaysOneArgumentAndText() throws Exception {
        String name = "a b; $(touch x) '{count}' $1\\";
        record(ActionStep.ADD, "add", "{count}");
        record(ActionStep.DRAIN, "{name}", "{\"a\":{\"b\":1}}", "${HOME}");
        record(ActionStep.REMOVE, "--node={name}", "{count}");

        operator.perform(action(Action.Kind.REPLACE, name, REPLACE), null, news::add);

        assertThat(calls()).containsExactly("add", "4", name, "{\"a\":{\"b\":1}}", "${HOME}", "--node=" + name, "3");
    }

    @ParameterizedTest
    @CsvSource({"--all, could pass for an option", "@file, could pass for an option", "a\tb, control character"})
    void anUnsafeValueStopsTheActionBeforeItsFirstStep(String name, String cause) {
        record(ActionStep.ADD, "add");
        record(ActionStep.REMOVE, "{name}");

        assertThatThrownBy(() -> operator.perform(action(Action.Kind.REPLACE, name, REPLACE), null, news::add))
                .hasMessageContaining(cause);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theOldNodeStaysIfItsReplacementFails() {
        give(ActionStep.ADD, Duration.ofSeconds(50), "echo no machine >&2; exit 3");
        record(ActionStep.REMOVE, "{name}");

        assertThatThrownBy(() -> operator.perform(action(Action.Kind.REPLACE, "a", REPLACE), null, news::add))
                .hasMessage("add: sh exited with 3: no machine");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDrainedNodeIsRestartedIfItsReplacementFails() throws Exception {
        record(ActionStep.DRAIN, "drain");
        give(ActionStep.ADD, Duration.ofSeconds(50), "echo no machine >&2; exit 3");
        record(ActionStep.REMOVE, "remove");
        record(ActionStep.RESTART, "restart", "{name}", "{count}");
        Action action = action(Action.Kind.REPLACE, "a", List.of(ActionStep.DRAIN, ActionStep.ADD, ActionStep.REMOVE));

        assertThatThrownBy(() -> operator.perform(action, null, news::add))
                .hasMessage("add: sh exited with 3: no machine; the node was restarted in place instead");
        assertThat(calls()).containsExactly("drain", "restart", "a", "3");
    }

    @Test
    void aNodeThatIsLeftDrainedIsReported() throws Exception {
        record(ActionStep.DRAIN, "drain");
        give(ActionStep.REMOVE, Duration.ofSeconds(50), "echo busy >&2; exit 1");
        record(ActionStep.RESTART, "restart");
        Action action = action(Action.Kind.REMOVE, "a", List.of(ActionStep.DRAIN, ActionStep.REMOVE));

        assertThatThrownBy(() -> operator.perform(action, null, news::add))
                .hasMessage("remove: sh exited with 1: busy; the node may still be out of the balancer");
        assertThat(calls()).containsExactly("drain");
    }

    @Test
    void aNodeThatCannotBeDrainedIsRestartedButNotRemoved() throws Exception {
        give(ActionStep.DRAIN, Duration.ofSeconds(50), "exit 1");
        record(ActionStep.RESTART, "restart");
        record(ActionStep.REMOVE, "remove");

        operator.perform(
                action(Action.Kind.RESTART, "a", List.of(ActionStep.DRAIN, ActionStep.RESTART)), null, news::add);
        assertThatThrownBy(() -> operator.perform(
                        action(Action.Kind.REMOVE, "a", List.of(ActionStep.DRAIN, ActionStep.REMOVE)), null, news::add))
                .hasMessageStartingWith("drain: ");

        assertThat(calls()).containsExactly("restart");
        assertThat(news).singleElement().asString().contains("goes on without draining");
    }

    @Test
    void aCommandIsKilledAtItsTimeout() {
        give(ActionStep.ADD, Duration.ofMillis(100), "exec sleep 55");

        assertThatThrownBy(
                        () -> operator.perform(action(Action.Kind.ADD, "a", List.of(ActionStep.ADD)), null, news::add))
                .hasMessageContaining("killed after its timeout of 100 ms");
        await().until(() -> ProcessHandle.current()
                .children()
                .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 55")));
    }

    @Test
    void onlyDrainingMayBeLeftOut() {
        record(ActionStep.ADD, "add");
        assertThat(operator.lacks(action(Action.Kind.REPLACE, "a", REPLACE))).hasValue(ActionStep.REMOVE);

        record(ActionStep.REMOVE, "remove");
        assertThat(operator.lacks(action(Action.Kind.REPLACE, "a", REPLACE))).isEmpty();
    }

    private static Action action(Action.Kind kind, String node, List<ActionStep> steps) {
        return new Action(kind, NodeEvidence.member(node), steps, 3, "a test");
    }

    private void record(ActionStep step, String... arguments) {
        give(step, Duration.ofSeconds(50), "printf '%s\\n' \"$@\" >> calls", arguments);
    }

    private void give(ActionStep step, Duration timeout, String script, String... arguments) {
        List<Template> program = Stream.concat(Stream.of("sh", "-c", script, "sh"), Stream.of(arguments))
                .map(Template::new)
                .toList();
        commands.put(step, new ExternalCommand(List.of(program), timeout, folder));
    }

    private List<String> calls() throws IOException {
        return Files.readAllLines(folder.resolve("calls"));
    }
}
