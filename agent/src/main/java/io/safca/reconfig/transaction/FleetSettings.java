package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.fleet.DesiredSettings;
import io.safca.protocol.fleet.DesiredSettings.Entry;
import io.safca.protocol.fleet.DesiredSettings.ModeEntry;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.script.Script;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.reconfig.ChangeReport;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.Transaction;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.thread.Ticker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this JVM in line with the settings that its peers hold. They are a layer of their own, below what is set here, which is
 * made anew from the whole list of revisions. So to be given the same list twice changes nothing, and an undo is a shorter list.
 *
 * <p>A revision that a constraint refuses is left out, and tried again until it fits. A canary's goes at its expiry, with no
 * word from a peer. The monitor, which comes before the {@link ChangeLock}, orders the deliveries.
 */
public final class FleetSettings {
    private static final int MOST_DRIFT = 20;

    private final Reconfigurer reconfigurer;
    private final Commits commits;
    private final ChangeLock lock;
    private final KillSwitch killSwitch;
    private final EventLog events;
    private final Ticker ticker = new Ticker(this::tick);

    /** The revisions in force. One keeps its amendments, and so the instant at which its pins expire. */
    private Map<Identity, List<Amendment>> taken = Map.of();

    /** The instant here at which the peer's clock read {@code desired.sent()}. */
    private long receivedAt;

    private boolean delivered;

    private volatile DesiredSettings desired = DesiredSettings.NONE;

    /** The version that has been worked through, which is that of {@code desired} except during a delivery. */
    private volatile long version;

    private volatile List<String> refusals = List.of();

    /** A revision is the same one after its trial. */
    private record Identity(long number, String script, long pinsExpire) {
        Identity(Entry entry) {
            this(entry.number(), entry.script(), entry.pinsExpire());
        }
    }

    /** What a script would do, to which pools, and those of its targets that match no pool here. */
    public record Rehearsal(List<String> lines, List<String> pools, List<String> unmatched) {}

    FleetSettings(Reconfigurer reconfigurer, Commits commits, ChangeLock lock, KillSwitch killSwitch, EventLog events) {
        this.reconfigurer = reconfigurer;
        this.commits = commits;
        this.lock = lock;
        this.killSwitch = killSwitch;
        this.events = events;
    }

    public long version() {
        return version;
    }

    /** The kill switch comes first, so that no revision delays it. */
    public synchronized void follow(DesiredSettings next) {
        boolean first = !delivered;
        delivered = true;
        if (next.version() <= version) {
            return;
        }
        ModeEntry mode = next.mode();
        if (mode != null && !mode.equals(desired.mode())) {
            switchMode(mode, first);
        }
        desired = next;
        receivedAt = Nanos.now();
        if (apply()) {
            ticker.start();
        }
        version = next.version();
    }

    /** A switch that was used on this very node, before it restarted, is not lifted by an order that may be older. */
    private void switchMode(ModeEntry entry, boolean first) {
        Mode mode = Mode.parse(entry.mode());
        Amendment.ModeSwitch present = reconfigurer.agentMode().modeSwitch();
        if (!first || present == null || present.byFleet() || mode.orLess(present.mode()) != present.mode()) {
            killSwitch.set(mode, Author.fleet(entry.who(), entry.why()));
        }
    }

    private synchronized long tick() {
        return apply() ? Nanos.SECOND : Nanos.NEVER;
    }

    /** Returns whether time alone can change the outcome. */
    private boolean apply() {
        List<Entry> live = desired.revisions().stream()
                .filter(entry -> instant(entry.trialExpires()) > Nanos.now())
                .toList();
        Author author = live.stream()
                .filter(entry -> !taken.containsKey(new Identity(entry)))
                .reduce((earlier, later) -> later)
                .map(entry -> Author.fleet(entry.who(), ("revision " + entry.number() + " " + entry.why()).strip()))
                .orElseGet(() -> Author.fleet("", "a revision is undone, or its trial is over"));
        var unused = lock.run(author, () -> install(live, author));
        return !refusals.isEmpty() || live.stream().anyMatch(entry -> entry.trialExpires() != 0);
    }

    private CommitResult install(List<Entry> live, Author author) {
        SettingsLayers before = reconfigurer.layers();
        List<String> refused = new ArrayList<>();
        // All together first: a node that comes late need not pass through a revision that a later one has mended.
        Map<Identity, List<Amendment>> next = choose(live, before, refused, /* checkEach= */ false);
        if (objection(before, before.withFleet(flat(next))) != null) {
            refused.clear();
            next = choose(live, before, refused, /* checkEach= */ true);
        }
        refused.stream()
                .filter(line -> !refusals.contains(line))
                .forEach(line -> events.report(Event.AGENT, author, Event.REFUSAL, "of the fleet's settings", line));
        refusals = List.copyOf(refused);
        if (flat(next).equals(before.fleet())) {
            taken = next;
            return CommitResult.NOTHING;
        }
        Map<Identity, List<Amendment>> added = new HashMap<>(next);
        added.keySet().removeAll(taken.keySet());
        SettingsLayers after = withoutRulesOver(flat(added), before).withFleet(flat(next));
        CommitResult done = commits.install(commits.between(before, after), author);
        taken = next;
        return done;
    }

    private Map<Identity, List<Amendment>> choose(
            List<Entry> live, SettingsLayers before, List<String> refused, boolean checkEach) {
        Map<Identity, List<Amendment>> chosen = new LinkedHashMap<>();
        for (Entry entry : live) {
            Identity identity = new Identity(entry);
            String objection = null;
            List<Amendment> own = taken.get(identity);
            if (own == null) {
                try {
                    own = FleetLayer.amendments(Script.parse(entry.script()), instant(entry.pinsExpire()), before);
                    SettingsLayers base = before.withFleet(flat(chosen));
                    objection = checkEach ? objection(base, withMore(base, own)) : null;
                } catch (IllegalArgumentException e) {
                    objection = String.valueOf(e.getMessage());
                }
            }
            if (objection == null) {
                chosen.put(identity, Objects.requireNonNull(own));
            } else {
                refused.add("revision " + entry.number() + " is refused: " + objection);
            }
        }
        return chosen;
    }

    /** A rule's earlier setting gives way, as it would to an operator here. */
    private static SettingsLayers withoutRulesOver(List<Amendment> added, SettingsLayers layers) {
        List<String> keys = Restoration.only(Amendment.Setting.class, added).stream()
                .map(it -> new Amendment.Setting(0, true, it.target(), it.domain(), it.edit(), Set.of()).key())
                .toList();
        return layers.with(new SettingsLayers.Delta(List.of(), keys));
    }

    private @Nullable String objection(SettingsLayers before, SettingsLayers after) {
        try {
            return commits.check(commits.between(before, after));
        } catch (IllegalArgumentException e) {
            return e.getMessage();
        }
    }

    private static SettingsLayers withMore(SettingsLayers layers, List<Amendment> more) {
        return layers.withFleet(
                Stream.concat(layers.fleet().stream(), more.stream()).toList());
    }

    private static List<Amendment> flat(Map<Identity, List<Amendment>> revisions) {
        return revisions.values().stream().flatMap(List::stream).toList();
    }

    private long instant(long peersMillis) {
        return peersMillis == 0 ? Nanos.NEVER : receivedAt + (peersMillis - desired.sent()) * Nanos.MILLI;
    }

    /** Throws what an operator's script would be refused for here, except that a target may have no pool yet. */
    public Rehearsal rehearse(List<Change> script, long pinSeconds) {
        SettingsLayers before = reconfigurer.layers();
        long pinsEnd = Pin.lasting(Architecture.HSHA, pinSeconds).until();
        List<Change> matched = new ArrayList<>();
        List<String> unmatched = new ArrayList<>();
        Set<String> pools = new TreeSet<>();
        for (Change change : script) {
            List<Amendment> own = FleetLayer.amendments(List.of(change), pinsEnd, before);
            List<String> names = commits.addressable().stream()
                    .map(Pool::name)
                    .filter(name -> !FleetLayer.keysFor(name, own, before).isEmpty())
                    .map(PoolName::toString)
                    .toList();
            pools.addAll(names);
            if (names.isEmpty() && before.definitionSet.domain(change.pools().text()) == null) {
                unmatched.add(change.pools().text());
            } else if (!(change.edit() instanceof Edit.OfSize size
                    && size.size().multiple())) {
                matched.add(change);
            } else if (!names.isEmpty()) {
                // Here the multiple would be of the present size, which the constraints must not judge it by.
                var unused = commits.run(List.of(change), Author.OPERATOR);
            }
        }
        var unused = commits.rehearse(Participant.pinned(matched, pinSeconds));
        Transaction transaction =
                commits.between(before, withMore(before, FleetLayer.amendments(script, pinsEnd, before)));
        String objection = commits.check(transaction);
        if (objection != null) {
            throw new IllegalArgumentException(objection);
        }
        return new Rehearsal(new ChangeReport(transaction).lines(), List.copyOf(pools), unmatched);
    }

    /** A line for each way in which this JVM differs from the fleet's settings. */
    public List<String> drift() {
        List<String> lines = new ArrayList<>(refusals);
        ModeEntry mode = desired.mode();
        if (mode != null && !reconfigurer.mode().toString().equals(mode.mode())) {
            lines.add("the mode is " + reconfigurer.mode() + " here, and " + mode.mode() + " in the fleet");
        }
        if (!reconfigurer.layers().fleet().isEmpty()) {
            reconfigurer.pools().stream()
                    .flatMap(pool -> FleetLayer.drift(pool, reconfigurer).stream())
                    .limit(MOST_DRIFT)
                    .sorted()
                    .forEach(lines::add);
        }
        return lines;
    }
}
