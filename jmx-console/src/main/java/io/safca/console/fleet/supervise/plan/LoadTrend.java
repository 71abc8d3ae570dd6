package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.supervise.observe.Traffic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The users' load over the quiet period, in slices. Noise alone makes a level load "mostly fall" sooner or later, so a node is
 * spare only if the others would also each get less than a node has been seen to serve.
 */
final class LoadTrend {
    private static final int SLICES = 6;

    /** A smaller step from one slice to the next is level. */
    private static final double STEP = 0.05;

    private static final double MARGIN = 0.9;

    private final long sliceMillis;

    /** Requests a second, the oldest first, since the log was last silent. */
    private final List<Double> rates = new ArrayList<>();

    private Traffic slice = Traffic.NONE;
    private long sliceBegan = -1;
    private int sliceNodes;
    private double servedByOneNode;

    LoadTrend(Duration quiet) {
        sliceMillis = Math.max(1, quiet.toMillis() / SLICES);
    }

    void add(long now, @Nullable Traffic traffic, int nodes) {
        if (traffic == null || sliceBegan < 0) {
            rates.clear();
            begin(traffic == null ? -1 : now, nodes);
            return;
        }
        slice = slice.plus(traffic);
        sliceNodes = Math.max(sliceNodes, nodes);
        if (now - sliceBegan < sliceMillis) {
            return;
        }
        double seconds = (now - sliceBegan) / 1e3;
        if (slice.requests() + slice.probes() == 0) {
            // Not even the probe was logged: that is a dead log, and no idle site.
            rates.clear();
        } else {
            rates.add(slice.requests() / seconds);
            servedByOneNode = Math.max(servedByOneNode, slice.served() / seconds / Math.max(1, sliceNodes));
        }
        if (rates.size() > SLICES) {
            rates.remove(0);
        }
        begin(now, nodes);
    }

    private void begin(long now, int nodes) {
        slice = Traffic.NONE;
        sliceBegan = now;
        sliceNodes = nodes;
    }

    /** Requests a second in the latest slice; NaN if that is not known. */
    double rate() {
        return rates.isEmpty() ? Double.NaN : rates.get(rates.size() - 1);
    }

    /** One of rising, falling, level and unknown, by most of the steps between slices. */
    String direction() {
        if (rates.size() < SLICES) {
            return "unknown";
        }
        int balance = 0;
        for (int i = 1; i < SLICES; i++) {
            double step = rates.get(i) - rates.get(i - 1);
            balance += Math.abs(step) > STEP * rates.get(i - 1) ? (int) Math.signum(step) : 0;
        }
        return balance > 0 ? "rising" : balance < 0 ? "falling" : "level";
    }

    /** Whether the load falls, or has fallen and stays there, so far that so many nodes can carry it. */
    boolean fits(int nodes) {
        if (rates.size() < SLICES || direction().equals("rising")) {
            return false;
        }
        double lately = rates.subList(SLICES / 2, SLICES).stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElseThrow();
        return Math.max(lately, rate()) <= MARGIN * servedByOneNode * nodes;
    }
}
