package io.safca.incident;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.probe.worker.WaitSampler;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Wait;
import io.safca.reconfig.EventLog;
import io.safca.thread.BackgroundTask;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's open incidents and its latest ended ones. One background task takes the stacks and announces the beginnings, and another saves,
 * so that neither a slow disk nor a slow safepoint holds up the loop or each other. The monitor guards the collections; an episode's and the
 * event log's may be taken under it.
 */
public final class Incidents {
    static final int MOST_KEPT = 100;

    /** After taking stacks, the task rests this many times as long, so that many troubled pools cannot keep the JVM stopped. */
    private static final int REST = 20;

    private final EventLog events;
    private final @Nullable IncidentFolder folder;
    private final Map<Pool, Episode> open = new LinkedHashMap<>();
    private final Set<Episode> announced = new HashSet<>();
    private final List<Incident> ended = new ArrayList<>();

    /** By the stem of a pool's name. A program that makes a pool for each batch would otherwise have an incident for each. */
    private final Map<String, Long> endedWithPoolAt = new HashMap<>();

    /** By id: the latest of each incident that the folder does not have yet, or null for one that it is to lose. */
    private final Map<String, @Nullable Incident> unsaved = new HashMap<>();

    private final BackgroundTask sampling = new BackgroundTask(this::takeStacks);
    private final BackgroundTask saving = new BackgroundTask(this::save);

    /** The saving task's. */
    private boolean loaded;

    public Incidents(EventLog events, @Nullable IncidentFolder folder) {
        this.events = events;
        this.folder = folder;
    }

    /** Reads those of earlier runs, in the background. */
    public void restore() {
        if (folder != null) {
            saving.request();
        }
    }

    /** The open ones and the ended ones, newest first. */
    public synchronized List<Incident> all() {
        List<Incident> all = new ArrayList<>(ended);
        announced.forEach(episode -> all.add(episode.text(Incident.State.OPEN).incident()));
        all.sort(Comparator.comparingLong(Incident::began).reversed());
        return all;
    }

    /** The pool has terminated during an incident. */
    synchronized void endsWith(Pool pool, long now) {
        endedWithPoolAt.values().removeIf(at -> now - at >= IncidentDetector.RELAPSE);
        endedWithPoolAt.put(pool.name().stem(), now);
    }

    /** False if too many are open, or an earlier pool of that name has just had one. */
    synchronized boolean open(Episode episode, long now) {
        Long earlier = endedWithPoolAt.get(episode.pool.name().stem());
        if (open.size() >= MOST_KEPT || (earlier != null && now - earlier < IncidentDetector.RELAPSE)) {
            return false;
        }
        open.put(episode.pool, episode);
        return true;
    }

    void follow(Episode episode) {
        if (episode.wantsStacks() || !isAnnounced(episode)) {
            sampling.request();
        }
    }

    synchronized void close(Episode episode) {
        IncidentText text = episode.text(Incident.State.ENDED);
        Incident incident = text.incident();
        announce(episode);
        open.remove(episode.pool);
        announced.remove(episode);
        events.report(incident.pool(), Author.AGENT, Event.INCIDENT, "ended", text.closing());
        store(incident.id(), incident);
        keep(incident);
    }

    private void takeStacks() {
        for (Episode episode : openEpisodes()) {
            if (episode.wantsStacks() || !isAnnounced(episode)) {
                long began = Nanos.now();
                List<Wait> waits = List.of();
                try {
                    waits = WaitSampler.sample(episode.pool);
                } finally {
                    if (episode.found(waits)) {
                        update(episode);
                    }
                }
                LockSupport.parkNanos(Math.min(Nanos.SECOND, REST * (Nanos.now() - began)));
            }
        }
    }

    private synchronized List<Episode> openEpisodes() {
        return List.copyOf(open.values());
    }

    private synchronized boolean isAnnounced(Episode episode) {
        return announced.contains(episode);
    }

    private synchronized void update(Episode episode) {
        if (open.get(episode.pool) == episode) {
            announce(episode);
            if (folder != null) {
                Incident soFar = episode.text(Incident.State.UNFINISHED).incident();
                store(soFar.id(), soFar);
            }
        }
    }

    private void announce(Episode episode) {
        if (announced.add(episode)) {
            IncidentText text = episode.text(Incident.State.OPEN);
            events.report(text.facts().pool(), Author.AGENT, Event.INCIDENT, "began", text.opening());
        }
    }

    /** The pool with the most gives up its oldest, so that a noisy one does not push out another's only incident. */
    private void keep(Incident incident) {
        ended.add(incident);
        if (ended.size() > MOST_KEPT) {
            Map<String, Long> byPool =
                    ended.stream().collect(Collectors.groupingBy(Incident::pool, Collectors.counting()));
            Incident dropped = Collections.min(
                    ended,
                    Comparator.comparingLong((Incident each) -> -byPool.getOrDefault(each.pool(), 0L))
                            .thenComparingLong(Incident::began));
            ended.remove(dropped);
            store(dropped.id(), null);
        }
    }

    /** A disk that hangs must not fill the heap, so what it has fallen far behind with is not saved. */
    private void store(String id, @Nullable Incident incident) {
        if (folder != null && (unsaved.size() < 4 * MOST_KEPT || unsaved.containsKey(id))) {
            unsaved.put(id, incident);
            saving.request();
        }
    }

    private void save() {
        if (folder == null) {
            return;
        }
        if (!loaded) {
            loaded = true;
            folder.read(this::keepStored);
        }
        takeUnsaved().forEach((id, incident) -> {
            if (incident == null) {
                folder.delete(id);
            } else {
                folder.write(incident);
            }
        });
    }

    private synchronized void keepStored(Incident incident) {
        keep(incident);
    }

    private synchronized Map<String, @Nullable Incident> takeUnsaved() {
        Map<String, @Nullable Incident> taken = new HashMap<>(unsaved);
        unsaved.clear();
        return taken;
    }
}
