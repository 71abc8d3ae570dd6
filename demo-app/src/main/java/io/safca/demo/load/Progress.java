package io.safca.demo.load;

import java.io.PrintWriter;

/** Shows a running load as one growing line: each phase's name, then a mark for each of its seconds. */
public final class Progress {
    public static final String LEGEND = "One mark a second:  . served   x some dropped   _ no answer yet";

    private final PrintWriter out;

    public Progress(PrintWriter out) {
        this.out = out;
    }

    void phase(LoadPhase phase) {
        out.append(' ').append(phase.kind().toString()).append(' ').flush();
    }

    void second(int served, int dropped) {
        out.append(dropped > 0 ? 'x' : served > 0 ? '.' : '_').flush();
    }

    void done() {
        out.println();
        out.flush();
    }
}
