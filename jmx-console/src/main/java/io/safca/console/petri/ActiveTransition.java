package io.safca.console.petri;

import io.safca.console.petri.Timing.Servers;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A transition in one simulation: its arcs as arrays, for speed, and its clocks. */
final class ActiveTransition {
    final Transition transition;
    final int[] inputs;
    final int[] outputs;

    /** Of an immediate transition. */
    final int priority;

    /** The weight, the rate or the delay. */
    final double parameter;

    final boolean singleServer;

    /** When each clock of a deterministic transition runs out, earliest first. */
    final TimeDeque deadlines = new TimeDeque();

    /** How many clocks of an exponential transition were running when {@link #due} was drawn. */
    int clocks;

    /** When a timed transition fires next. */
    double due = Double.POSITIVE_INFINITY;

    private final int[] inhibitors;
    private final int[] limits;
    private final @Nullable Guard guard;

    ActiveTransition(Transition transition) {
        this.transition = transition;
        inputs = indices(transition.inputs);
        outputs = indices(transition.outputs);
        inhibitors = indices(
                transition.inhibitors.stream().map(Transition.Inhibitor::place).toList());
        limits = transition.inhibitors.stream()
                .mapToInt(Transition.Inhibitor::tokens)
                .toArray();
        guard = transition.guard;
        if (transition.timing instanceof Timing.Immediate immediate) {
            priority = immediate.priority();
            parameter = immediate.weight();
            singleServer = true;
        } else if (transition.timing instanceof Timing.Exponential exponential) {
            priority = 0;
            parameter = exponential.rate();
            singleServer = exponential.servers() == Servers.SINGLE;
        } else {
            Timing.Deterministic deterministic = (Timing.Deterministic) transition.timing;
            priority = 0;
            parameter = deterministic.delay();
            singleServer = deterministic.servers() == Servers.SINGLE;
        }
        if (inputs.length == 0) {
            throw new IllegalArgumentException(transition.name + " has no input: give a source a place of its own");
        }
    }

    /** How many firings may be under way in this marking; 0 if it is disabled. */
    int degree(int[] marking, ToIntFunction<Place> view) {
        int degree = marking[inputs[0]];
        if (degree == 0) {
            return 0;
        }
        for (int i = 1; i < inputs.length; i++) {
            degree = Math.min(degree, marking[inputs[i]]);
        }
        for (int i = 0; i < inhibitors.length; i++) {
            if (marking[inhibitors[i]] >= limits[i]) {
                return 0;
            }
        }
        if (guard != null && !guard.holds().test(view)) {
            return 0;
        }
        return singleServer ? Math.min(degree, 1) : degree;
    }

    private static int[] indices(List<Place> places) {
        return places.stream().mapToInt(Place::index).toArray();
    }
}
