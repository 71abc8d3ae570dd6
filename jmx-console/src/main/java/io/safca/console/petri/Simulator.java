package io.safca.console.petri;

import java.util.Comparator;
import java.util.function.ToIntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.jspecify.annotations.Nullable;

/**
 * Fires the transitions of a net, one at a time.
 *
 * <p>Immediate transitions go before any time passes. The n clocks of an exponential transition are one clock of n times
 * the rate, drawn again when n changes; they have no memory, so that is exact, and the token that leaves is any of the
 * n. A deterministic transition keeps a deadline for each clock. When another transition takes a token away, the clock
 * that stops is that token's: the oldest for a queue, and the newest for a stack.
 */
public final class Simulator {
    private final UniformRandomProvider random;
    private final ContinuousDistribution.Sampler unitExponential;

    /** Highest priority first. */
    private final ActiveTransition[] immediates;

    private final ActiveTransition[] exponentials;
    private final ActiveTransition[] deterministics;

    /** By place: its kind, its number of tokens, and when the age of each began. */
    private final Place.Kind[] kinds;

    private final int[] marking;
    private final TimeDeque[] births;
    private final ToIntFunction<Place> view = this::tokens;

    private double now;
    private double age;

    public Simulator(Net net, UniformRandomProvider random) {
        this.random = random;
        unitExponential = ExponentialDistribution.of(1).createSampler(random);
        immediates = nodes(net, Timing.Immediate.class);
        exponentials = nodes(net, Timing.Exponential.class);
        deterministics = nodes(net, Timing.Deterministic.class);
        kinds = net.places.stream().map(Place::kind).toArray(Place.Kind[]::new);
        marking = net.places.stream().mapToInt(Place::tokens).toArray();
        births = new TimeDeque[marking.length];
        for (int place = 0; place < marking.length; place++) {
            births[place] = new TimeDeque();
            for (int token = 0; token < marking[place]; token++) {
                births[place].add(0);
            }
        }
        setDeadlines();
    }

    /** Fires the next transition, and returns it. Throws an {@link IllegalStateException} if none can ever fire. */
    public Transition step() {
        ActiveTransition node = nextImmediate();
        if (node != null) {
            fire(node, kinds[node.inputs[0]] == Place.Kind.STACK ? -1 : 0);
            return node.transition;
        }
        node = nextTimed();
        now = node.due;
        if (node.deadlines.size() > 0) {
            node.deadlines.remove(0);
            fire(node, 0);
        } else {
            int position = node.clocks == 1 ? 0 : random.nextInt(node.clocks);
            node.clocks = -1;
            fire(node, position);
        }
        return node.transition;
    }

    public double now() {
        return now;
    }

    /** The age of the token that the last firing took from its first input. */
    public double age() {
        return age;
    }

    public int tokens(Place place) {
        return marking[place.index()];
    }

    /** One pass of weighted reservoir sampling over the enabled transitions of the highest priority. */
    private @Nullable ActiveTransition nextImmediate() {
        ActiveTransition chosen = null;
        double weights = 0;
        for (ActiveTransition node : immediates) {
            if (chosen != null && node.priority < chosen.priority) {
                break;
            }
            if (node.degree(marking, view) > 0) {
                weights += node.parameter;
                if (chosen == null || random.nextDouble() * weights < node.parameter) {
                    chosen = node;
                }
            }
        }
        return chosen;
    }

    private ActiveTransition nextTimed() {
        ActiveTransition next = null;
        double earliest = Double.POSITIVE_INFINITY;
        for (ActiveTransition node : exponentials) {
            int degree = node.degree(marking, view);
            if (degree != node.clocks) {
                node.clocks = degree;
                node.due = degree == 0
                        ? Double.POSITIVE_INFINITY
                        : now + unitExponential.sample() / (degree * node.parameter);
            }
            if (node.due < earliest) {
                earliest = node.due;
                next = node;
            }
        }
        for (ActiveTransition node : deterministics) {
            if (node.due < earliest) {
                earliest = node.due;
                next = node;
            }
        }
        if (next == null) {
            throw new IllegalStateException("the net is dead at time " + now);
        }
        return next;
    }

    /** Takes the first input's token at this position, or its last one for -1. */
    private void fire(ActiveTransition node, int position) {
        double birth = take(node.inputs[0], position);
        for (int i = 1; i < node.inputs.length; i++) {
            take(node.inputs[i], kinds[node.inputs[i]] == Place.Kind.STACK ? -1 : 0);
        }
        age = now - birth;
        for (int place : node.outputs) {
            marking[place]++;
            births[place].add(kinds[place] == Place.Kind.ORIGIN ? now : birth);
        }
        setDeadlines();
    }

    private double take(int place, int position) {
        marking[place]--;
        return position < 0 ? births[place].removeLast() : births[place].remove(position);
    }

    private void setDeadlines() {
        for (ActiveTransition node : deterministics) {
            int degree = node.degree(marking, view);
            TimeDeque deadlines = node.deadlines;
            while (deadlines.size() < degree) {
                deadlines.add(now + node.parameter);
            }
            while (deadlines.size() > degree) {
                if (kinds[node.inputs[0]] == Place.Kind.STACK) {
                    deadlines.removeLast();
                } else {
                    deadlines.remove(0);
                }
            }
            node.due = degree == 0 ? Double.POSITIVE_INFINITY : deadlines.first();
        }
    }

    private static ActiveTransition[] nodes(Net net, Class<? extends Timing> timing) {
        return net.transitions.stream()
                .filter(transition -> timing.isInstance(transition.timing))
                .map(ActiveTransition::new)
                .sorted(Comparator.comparingInt(node -> -node.priority))
                .toArray(ActiveTransition[]::new);
    }
}
