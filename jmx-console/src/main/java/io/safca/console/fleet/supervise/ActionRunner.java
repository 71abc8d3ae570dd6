package io.safca.console.fleet.supervise;

import io.safca.console.fleet.supervise.plan.Action;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.ExternalCommand;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.supervise.settings.Template;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries an action out with the operator's commands. */
record ActionRunner(SupervisorSettings settings, ActionJournal journal) {
    /** The command that an action cannot do without and the file does not give. Draining may be left out. */
    Optional<ActionStep> lacks(Action action) {
        return action.steps().stream()
                .filter(step -> step != ActionStep.DRAIN && !settings.commands().containsKey(step))
                .findFirst();
    }

    /** Every command is filled in before the first runs. Throws an {@link IllegalArgumentException} if one cannot be. */
    Map<ActionStep, List<List<String>>> commands(Action action) {
        Map<ActionStep, List<List<String>>> commands = new LinkedHashMap<>();
        action.steps().stream()
                .filter(settings.commands()::containsKey)
                .forEach(step -> commands.put(step, fill(action, step)));
        return commands;
    }

    /** Stops at the first failure, except that a sick node is restarted even if it cannot be drained or replaced.
     *
     * @param from the program to begin with, where another supervisor has run those before it; null for the first
     */
    void perform(Action action, ActionJournal.@Nullable Progress from, Consumer<String> news)
            throws IOException, InterruptedException {
        OptionalLong emptyAt = OptionalLong.empty();
        for (ActionStep step : commands(action).keySet()) {
            try {
                int order = from == null
                        ? 1
                        : Integer.compare(
                                action.steps().indexOf(step), action.steps().indexOf(from.step()));
                if (order >= 0) {
                    run(action, step, from != null && order == 0 ? from.program() : 0, emptyAt);
                }
                if (step == ActionStep.DRAIN) {
                    emptyAt = OptionalLong.of(
                            System.nanoTime() + settings.timing().drain().toNanos());
                }
            } catch (IOException e) {
                if (step != ActionStep.DRAIN || !action.restarts()) {
                    String sequel = emptyAt.isPresent() ? "; " + salvage(action, step, emptyAt) : "";
                    throw new IOException(step + ": " + e.getMessage() + sequel, e);
                }
                news.accept(action.title() + " goes on without draining: " + e.getMessage());
            }
        }
    }

    /** Only a restart puts a drained node back in the balancer. Returns what has become of the node. */
    private String salvage(Action action, ActionStep failed, OptionalLong emptyAt) throws InterruptedException {
        String stranded = "the node may still be out of the balancer";
        if (failed != ActionStep.ADD || !settings.commands().containsKey(ActionStep.RESTART)) {
            return stranded;
        }
        try {
            run(action, ActionStep.RESTART, 0, emptyAt);
            return "the node was restarted in place instead";
        } catch (IOException | IllegalArgumentException e) {
            return ActionStep.RESTART + ": " + e.getMessage() + "; " + stranded;
        }
    }

    /** {@code emptyAt}: when a drained node will have had its time to finish its requests. */
    private void run(Action action, ActionStep step, int first, OptionalLong emptyAt)
            throws IOException, InterruptedException {
        if (emptyAt.isPresent() && (step == ActionStep.REMOVE || step == ActionStep.RESTART)) {
            TimeUnit.NANOSECONDS.sleep(emptyAt.getAsLong() - System.nanoTime());
        }
        List<List<String>> programs = fill(action, step);
        for (int i = first; i < programs.size(); i++) {
            script(step).run(programs.get(i), journal.before(action, new ActionJournal.Progress(step, i)));
        }
    }

    private List<List<String>> fill(Action action, ActionStep step) {
        Map<String, String> values = action.node() == null ? new HashMap<>() : Template.valuesOf(action.node());
        values.put(Template.COUNT, Integer.toString(action.nodesAfter(step)));
        return script(step).fill(values);
    }

    private ExternalCommand script(ActionStep step) {
        return Objects.requireNonNull(settings.commands().get(step));
    }
}
