package io.safca.console.fleet.peer;

import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.budget.BudgetService;
import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.revision.CanaryService;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.fleet.revision.Revisions;
import io.safca.console.fleet.table.Document;
import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable;
import io.safca.console.text.Failure;
import io.safca.http.PeerPort;
import io.safca.http.link.Dialer;
import io.safca.http.link.Frame;
import io.safca.http.metrics.FleetMetrics;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerAttribute;
import io.safca.protocol.settings.Mode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One peer. Its listener hands it the links, and one thread of its own keeps time: it pings them, gives nodes what has changed in
 * the table, and follows the other peers and the election. Nothing on that thread waits for a node or for the table.
 */
public final class Peer implements PeerPort {
    /** The least that a node can be asked. */
    static final JolokiaRequest PING = JolokiaRequest.read(MBeanType.MANAGER.objectName(), ManagerAttribute.MODE);

    /** A node that is linked and takes longer is passed over. One that is paused has lost its link by then. */
    private static final Fleet.Timeouts TIMEOUTS = new Fleet.Timeouts(Duration.ofSeconds(8), Duration.ofSeconds(2));

    private static final Duration LOOK_EVERY = Duration.ofMillis(200);

    private final FleetState state;
    private final String nodesPassword;
    private final Consumer<String> news;
    private final Executor executor = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "safca-peer");
        thread.setDaemon(true);
        return thread;
    });
    private final Links links = new Links(executor);
    private final Semaphore changes = new Semaphore(0);
    private final CompletableFuture<Running> running = new CompletableFuture<>();
    private final CompletableFuture<PeerBean> bean = new CompletableFuture<>();

    /** The parts that need the peer's URL, which is known only once it listens. */
    private record Running(URI self, JoinedNodes nodes, Router router) {}

    public Peer(SharedTable table, String nodesPassword, Consumer<String> news) {
        this.state = FleetState.in(table);
        this.nodesPassword = nodesPassword;
        this.news = news;
        // A table of a later release is refused at once.
        List.of(state.settings(), state.budgets(), state.ledger()).forEach(Document::get);
    }

    /** All nodes of the fleet, wherever they have joined. Each caller has its own, and so its own news of them. */
    public Fleet fleet() {
        return new Fleet(
                () -> running.isDone() ? running.join().router.members() : List.of(),
                TIMEOUTS,
                (node, request) -> running.join().router.send(node, request));
    }

    /**
     * Enters the fleet.
     *
     * @param self its URL, as other peers and nodes can reach it
     * @param dialer opens links to the other peers
     * @param more what it does as the leader, beside budgets and canaries
     */
    public PeerMXBean start(URI self, Dialer dialer, List<LeaderService> more) {
        JoinedNodes nodes = new JoinedNodes(self, state, this::answers, executor, news);
        Router router = new Router(self, state, nodes, dialer, executor, news);
        running.complete(new Running(self, nodes, router));
        Revisions revisions = new Revisions(state.settings(), fleet());
        List<LeaderService> services = new ArrayList<>(more);
        services.add(new CanaryService(revisions, news));
        services.add(new BudgetService(state.budgets(), state.ledger(), fleet(), news));
        services.add(new AbsentNodes(state, fleet(), news));
        state.table().onChange(key -> {
            if (!key.startsWith(NodeDirectory.PREFIX)) {
                changes.release();
            }
        });
        state.table().enter(self);
        executor.execute(() -> keepTime(running.join(), new Leadership(services, news)));
        bean.complete(new PeerBean(self, state, router, revisions));
        return bean.join();
    }

    private void keepTime(Running parts, Leadership leadership) {
        String told = "";
        boolean hadTable = false;
        for (long pingDue = System.nanoTime(); ; ) {
            try {
                boolean changed = changes.tryAcquire(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
                changes.drainPermits();
                boolean hasTable = state.table().isCurrent();
                if (hadTable && !hasTable) {
                    news.accept(
                            "this peer has lost the fleet's table, so it takes no change and sends its nodes to the others");
                }
                hadTable = hasTable;
                leadership.follow(state.table().term());
                boolean due = System.nanoTime() - pingDue >= 0;
                if (due) {
                    pingDue = System.nanoTime() + Frame.PING_EVERY.toNanos();
                    links.ping(state.table().peers());
                    parts.nodes.dismissStale();
                    spread(parts);
                }
                if (changed || due) {
                    parts.router.followPeers(state.table().peers());
                    parts.nodes.deliver();
                }
            } catch (RuntimeException e) {
                String why = Failure.describe(e);
                if (!why.equals(told)) {
                    news.accept(why);
                }
                told = why;
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** A canary is not moved, since that would end its trial. */
    private void spread(Running parts) {
        Map<URI, Integer> counts = new HashMap<>();
        state.table().peers().stream().filter(parts.router::isLinkedTo).forEach(peer -> counts.put(peer, 0));
        if (counts.size() < 2
                || !state.table().isCurrent()
                || state.settings().get().find(Revision::isOnTrial).isPresent()) {
            return;
        }
        state.nodes()
                .all()
                .forEach(listing -> counts.computeIfPresent(listing.node().peer(), (peer, count) -> count + 1));
        List<JoinedNode> own = parts.nodes.all().stream()
                .filter(each -> each.listing != null && each.link.isOpen())
                .toList();
        counts.put(parts.self, own.size());
        Iterator<URI> moves = Spread.moves(parts.self, counts).iterator();
        for (JoinedNode each : own) {
            if (moves.hasNext() && each.mayMove()) {
                each.link.dismiss("another peer has fewer nodes", moves.next());
            }
        }
    }

    public List<FleetMetrics.Budget> budgets() {
        List<FleetMetrics.Budget> budgets = new ArrayList<>();
        state.ledger()
                .get()
                .budgets()
                .forEach((target, account) -> budgets.add(new FleetMetrics.Budget(
                        target,
                        account.threads(),
                        account.reservedBy(node -> true),
                        account.reservedBy(Ledger.Holding::missing))));
        return budgets;
    }

    /** The kill switch, for a client of the Manager. It throws an {@link IllegalArgumentException} unless the table has it. */
    public void setMode(String mode) {
        ChangeOutcome outcome = bean.join()
                .make(
                        Revision.asked(
                                "operator",
                                "",
                                Revision.Kind.MODE,
                                Mode.parse(mode).toString(),
                                Map.of(),
                                0,
                                null),
                        false);
        if (!outcome.problem().isEmpty()) {
            throw new IllegalArgumentException(outcome.problem());
        }
    }

    private boolean answers(String node) {
        return running.join()
                .router
                .route(node, PING.json())
                .handle((answer, trouble) -> trouble == null)
                .completeOnTimeout(false, Frame.SILENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public String nodesPassword() {
        return nodesPassword;
    }

    @Override
    public void serveNode(InetAddress from, InputStream in, OutputStream out) {
        JoinedNodes nodes = running.join().nodes;
        links.accept(in, out, (link, hello) -> nodes.serve(from, link, hello));
    }

    @Override
    public void servePeer(InputStream in, OutputStream out) {
        links.accept(in, out, running.join().router::serve);
    }

    @Override
    public String relay(String node, String request) throws IOException {
        try {
            return running.join().router.route(node, request).join();
        } catch (CompletionException e) {
            throw new IOException(node + " is missing: " + Failure.reason(e), e);
        }
    }
}
