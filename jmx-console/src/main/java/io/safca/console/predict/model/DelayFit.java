package io.safca.console.predict.model;

import io.safca.console.petri.Net;
import io.safca.console.petri.Place;
import io.safca.console.petri.Timing;
import io.safca.console.petri.Transition;
import java.util.ArrayList;
import java.util.List;

/**
 * A piece of net with a given mean m and deviation s, after Souza, Arteiro, Rosa and Maciel. With probability {@code r1}
 * a token waits a {@code fixed} time and then passes exponential {@code stages}; otherwise it does not wait at all.
 *
 * <p>For s above m, r1 = 2m²/(m²+s²), and one stage has the rate 2m/(m²+s²). For s below m, k = round(m²/s²) stages have
 * the rate k/m. A task that sleeps would need a million of those, so beyond {@link #MOST_STAGES} a fixed time comes
 * before four stages of mean s/2 each, which has the same two moments.
 */
public record DelayFit(double r1, double fixed, int stages, double rate) {
    private static final int MOST_STAGES = 16;

    static DelayFit of(Delay delay) {
        double m = delay.mean();
        double s = delay.deviation();
        if (s > m) {
            return new DelayFit(2 * m * m / (m * m + s * s), 0, 1, 2 * m / (m * m + s * s));
        }
        if (s == 0) {
            return new DelayFit(1, m, 0, 0);
        }
        long k = Math.round(m * m / (s * s));
        return k <= MOST_STAGES ? new DelayFit(1, 0, (int) k, k / m) : new DelayFit(1, m - 2 * s, 4, 2 / s);
    }

    /** Leads tokens from a place to others, and returns the transitions by which they arrive there. */
    List<Transition> connect(Net net, String name, int priority, Place from, Place... to) {
        List<Transition> exits = new ArrayList<>();
        Place at = from;
        if (r1 < 1) {
            at = net.place(name + " slow");
            net.transition(name + " r1", new Timing.Immediate(priority, r1))
                    .from(from)
                    .to(at);
            exits.add(net.transition(name + " r2", new Timing.Immediate(priority, 1 - r1))
                    .from(from)
                    .to(to));
        }
        int steps = stages + (fixed > 0 ? 1 : 0);
        for (int step = 1; step <= steps; step++) {
            String label = steps == 1 ? name : name + " " + step;
            Transition transition =
                    step == 1 && fixed > 0 ? net.deterministic(label, fixed) : net.exponential(label, rate);
            transition.from(at);
            if (step == steps) {
                exits.add(transition.to(to));
            } else {
                at = net.place("after " + label);
                transition.to(at);
            }
        }
        return exits;
    }
}
