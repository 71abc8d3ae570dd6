package io.safca.console.petri;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transition of a {@link Net}. A firing takes one token from each input and puts one on each output. The tokens that
 * it puts have the age of the one from its first input, which is how a task is timed through the net.
 */
public final class Transition {
    /** Disables the transition while the place holds that many tokens or more. */
    record Inhibitor(Place place, int tokens) {}

    final String name;
    final Timing timing;
    final List<Place> inputs = new ArrayList<>();
    final List<Place> outputs = new ArrayList<>();
    final List<Inhibitor> inhibitors = new ArrayList<>();

    @Nullable
    Guard guard;

    private final int index;

    Transition(int index, String name, Timing timing) {
        this.index = index;
        this.name = name;
        this.timing = timing;
    }

    /** Its position in the net, from 0. */
    public int index() {
        return index;
    }

    public Transition from(Place... places) {
        for (Place place : places) {
            if (inputs.contains(place)) {
                throw new IllegalArgumentException(name + " already takes from " + place.name());
            }
            inputs.add(place);
        }
        return this;
    }

    public Transition to(Place... places) {
        outputs.addAll(List.of(places));
        return this;
    }

    public Transition inhibitedBy(Place place, int tokens) {
        inhibitors.add(new Inhibitor(place, tokens));
        return this;
    }

    public Transition when(Guard condition) {
        guard = condition;
        return this;
    }
}
