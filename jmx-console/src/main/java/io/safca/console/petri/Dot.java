package io.safca.console.petri;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Draws a net for Graphviz: immediate transitions grey, exponential ones white, deterministic ones black. */
public final class Dot {
    private Dot() {}

    /** {@code unit} names the net's unit of time. */
    public static List<String> lines(Net net, String unit) {
        List<String> lines =
                new ArrayList<>(List.of("digraph net {", "  rankdir=LR;", "  node [fontname=Helvetica, fontsize=11];"));
        for (Place place : net.places) {
            String label = place.name() + (place.tokens() == 0 ? "" : "\n" + place.tokens());
            lines.add("  p" + place.index() + " [shape=ellipse, label=" + quote(label) + "];");
        }
        for (Transition transition : net.transitions) {
            String id = "t" + transition.index();
            lines.add("  " + id + " [shape=box, style=filled, " + attributes(transition, unit) + "];");
            transition.inputs.forEach(place -> lines.add("  p" + place.index() + " -> " + id + ";"));
            transition.outputs.forEach(place -> lines.add("  " + id + " -> p" + place.index() + ";"));
            transition.inhibitors.forEach(arc -> lines.add(
                    "  p" + arc.place().index() + " -> " + id + " [arrowhead=odot, label=" + arc.tokens() + "];"));
        }
        lines.add("}");
        return lines;
    }

    private static String attributes(Transition transition, String unit) {
        String name = transition.name + (transition.guard == null ? "" : "\n[" + transition.guard.text() + "]");
        if (transition.timing instanceof Timing.Immediate immediate) {
            String weight = immediate.weight() == 1 ? "" : "\nweight " + number(immediate.weight());
            return "fillcolor=gray85, label=" + quote(name + "\npriority " + immediate.priority() + weight);
        }
        if (transition.timing instanceof Timing.Exponential timing) {
            return "fillcolor=white, label="
                    + quote(name + "\nrate " + number(timing.rate()) + "/" + unit + servers(timing.servers()));
        }
        Timing.Deterministic timing = (Timing.Deterministic) transition.timing;
        return "fillcolor=black, fontcolor=white, label="
                + quote(name + "\n" + number(timing.delay()) + " " + unit + servers(timing.servers()));
    }

    private static String servers(Timing.Servers servers) {
        return servers == Timing.Servers.INFINITE ? "\nper token" : "";
    }

    private static String number(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
