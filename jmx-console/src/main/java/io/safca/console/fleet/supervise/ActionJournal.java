package io.safca.console.fleet.supervise;

import io.safca.console.fleet.supervise.plan.Action;
import io.safca.console.fleet.supervise.settings.ActionStep;
import java.util.Map;

/** Where a supervisor notes how far each action has come, for whoever takes over from it. */
interface ActionJournal {
    /** For a supervisor that nobody takes over from. */
    ActionJournal NONE = new ActionJournal() {
        @Override
        public Map<String, String> before(Action action, Progress next) {
            return Map.of();
        }

        @Override
        public void ended(Action action) {}
    };

    /** A program of an action: its step, and its place among that step's programs. */
    record Progress(ActionStep step, int program) {}

    /** Returns variables for the program that is about to run. It throws if this supervisor may no longer act. */
    Map<String, String> before(Action action, Progress next);

    void ended(Action action);
}
