package io.safca.console.petri;

import io.safca.console.petri.Timing.Servers;
import java.util.ArrayList;
import java.util.List;

/** A deterministic and stochastic Petri net. Build it first; then {@link Simulator} runs it and {@link Dot} draws it. */
public final class Net {
    final List<Place> places = new ArrayList<>();
    final List<Transition> transitions = new ArrayList<>();

    public Place place(String name) {
        return place(name, 0);
    }

    public Place place(String name, int tokens) {
        return place(name, tokens, Place.Kind.QUEUE);
    }

    public Place place(String name, int tokens, Place.Kind kind) {
        Place place = new Place(places.size(), name, tokens, kind);
        places.add(place);
        return place;
    }

    public Transition immediate(String name, int priority) {
        return transition(name, new Timing.Immediate(priority, 1));
    }

    /** An infinite-server transition. */
    public Transition exponential(String name, double rate) {
        return transition(name, new Timing.Exponential(rate, Servers.INFINITE));
    }

    /** An infinite-server transition. */
    public Transition deterministic(String name, double delay) {
        return transition(name, new Timing.Deterministic(delay, Servers.INFINITE));
    }

    public Transition transition(String name, Timing timing) {
        Transition transition = new Transition(transitions.size(), name, timing);
        transitions.add(transition);
        return transition;
    }

    public int transitionCount() {
        return transitions.size();
    }
}
