package io.safca.blind;

import io.safca.thread.BackgroundTask;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The one place to which every part reports what it cannot manage. Each subject is logged once, unless more of it turns out to be missed,
 * and is listed for as long as that holds. A caller may be loading a class, so the log is written on another thread.
 */
public final class BlindSpots {
    private static final int MOST = 100;

    private final Consumer<String> log;

    /** All guarded by this, and by subject. */
    private final Map<String, BlindSpot> present = new LinkedHashMap<>();

    private final Map<String, BlindSpot.Extent> told = new HashMap<>();
    private final Map<String, Software> met = new HashMap<>();

    public BlindSpots(Consumer<String> log) {
        this.log = log;
    }

    public synchronized void report(BlindSpot spot) {
        BlindSpot.Extent before = told.get(spot.subject());
        if (before == null ? told.size() < MOST : spot.extent().compareTo(before) > 0) {
            told.put(spot.subject(), spot.extent());
            present.put(spot.subject(), spot);
            new BackgroundTask(() -> log.accept(spot.text())).request();
        } else if (before != null) {
            present.putIfAbsent(spot.subject(), spot);
        }
    }

    /** It is no longer so. If it returns, it is listed again, and not logged. */
    public synchronized void withdraw(String subject) {
        present.remove(subject);
    }

    public synchronized boolean any(BlindSpot.Extent extent) {
        return present.values().stream().anyMatch(spot -> spot.extent() == extent);
    }

    public synchronized List<String> texts() {
        return present.values().stream().map(BlindSpot::text).toList();
    }

    /** A class that takes one of the server's hooks has loaded. Its version is kept for the reports that come later. */
    public synchronized void meet(Software server) {
        met.put(server.name(), server);
    }

    public synchronized Software server(String name) {
        return met.getOrDefault(name, new Software(name, ""));
    }
}
