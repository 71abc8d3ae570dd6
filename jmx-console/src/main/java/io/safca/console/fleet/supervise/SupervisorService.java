package io.safca.console.fleet.supervise;

import io.safca.console.connection.Target;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.plan.Action;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.table.Document;
import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable;
import io.safca.console.fleet.table.SharedTable.Term;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The supervisor of the elected peer. Before each program, it writes to the table under its term that it is about to run it. So a
 * deposed peer starts no further program, and the next leader carries each action on from the one that was last begun.
 *
 * <p>No write can stop a peer that is paused just after it, so each program is also told the term, by which it can turn away an
 * earlier one than it has seen. The table holds no command, since each peer runs only those of its own file.
 */
public final class SupervisorService implements LeaderService {
    private static final String KEY = "actions";

    private final SupervisorSettings settings;
    private final Fleet fleet;
    private final boolean acting;
    private final Document<OpenActions> open;
    private final SupervisorLog log;

    /** By their ids. */
    private record OpenActions(Map<String, OpenAction> actions) {
        OpenActions with(String id, @Nullable OpenAction action) {
            Map<String, OpenAction> next = new TreeMap<>(actions);
            next.compute(id, (unused, old) -> action);
            return new OpenActions(next);
        }
    }

    private record OpenAction(
            Action.Kind kind,
            @Nullable OfNode node,
            List<ActionStep> steps,
            int nodes,
            String reason,
            ActionJournal.Progress progress) {
        Action action() {
            return new Action(
                    kind,
                    node == null ? null : new Member(new Target.Jolokia(node.url), node.labels, null, node.address),
                    steps,
                    nodes,
                    reason);
        }
    }

    /** The node may have left the fleet by the time that the action is taken over. */
    private record OfNode(URI url, Map<String, String> labels, String address) {}

    public SupervisorService(
            SupervisorSettings settings, Fleet fleet, boolean acting, SharedTable table, SupervisorLog log) {
        Supervisor.requireCommands(settings, acting);
        this.settings = settings;
        this.fleet = fleet;
        this.acting = acting;
        this.open = new Document<>(table, KEY, OpenActions.class, new OpenActions(Map.of()));
        this.log = log;
    }

    @Override
    public void lead(Term term) throws InterruptedException {
        Map<String, OpenAction> begun = open.update(present -> present, term).actions;
        Journal journal = new Journal(term);
        try (Supervisor supervisor = new Supervisor(settings, fleet, acting, log, journal)) {
            try {
                begun.forEach((id, each) -> {
                    journal.ids.put(each.action(), id);
                    supervisor.resume(each.action(), each.progress);
                });
                while (!Thread.interrupted()) {
                    supervisor.round();
                }
                throw new InterruptedException();
            } finally {
                supervisor.abandon();
            }
        } catch (IOException e) {
            throw new Failure("cannot close the balancer's log (" + e + ")", e);
        }
    }

    private final class Journal implements ActionJournal {
        private final Term term;
        private final Map<Action, String> ids = new ConcurrentHashMap<>();

        Journal(Term term) {
            this.term = term;
        }

        @Override
        public Map<String, String> before(Action action, Progress next) {
            String id = ids.computeIfAbsent(action, unused -> UUID.randomUUID().toString());
            Member node = action.node();
            OpenAction entry = new OpenAction(
                    action.kind(),
                    node == null ? null : new OfNode(node.target().url(), node.labels(), node.host()),
                    action.steps(),
                    action.nodes(),
                    action.reason(),
                    next);
            var unused = open.update(present -> present.with(id, entry), term);
            return Map.of("SAFCA_TERM", Long.toString(term.number()), "SAFCA_ACTION", id);
        }

        @Override
        public void ended(Action action) {
            String id = ids.remove(action);
            if (id != null) {
                var unused = open.update(present -> present.with(id, null), term);
            }
        }
    }
}
