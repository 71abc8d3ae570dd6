package io.safca.benchmarks.fleet.commit;

import com.google.gson.JsonElement;
import io.safca.benchmarks.fleet.DemoNode;
import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.benchmarks.fleet.commit.Fault.Harm;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.NodeReply;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.PoolAttribute;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Demo nodes with state folders, each behind a {@link FaultProxy}, on which one change after another meets a fault. */
final class CommitTestbed implements AutoCloseable {
    private static final String TIMEOUT = "--timeout=2s";

    /** So that the other nodes' requests of the step get through. */
    private static final long OTHERS_MILLIS = 150;

    private final ProcessGroup processes = new ProcessGroup();
    private final List<FaultProxy> proxies = new ArrayList<>();
    private final Map<Integer, DemoNode> nodes = new ConcurrentHashMap<>();
    private final Fleet fleet;
    private volatile @Nullable PendingChange run;

    /**
     * The fleet after a change, once the console has run again.
     *
     * @param mixed whether the nodes differed before that
     * @param claimed whether the first console exited with 0
     */
    record ChangeResult(boolean mixed, boolean claimed, int changed, int recoveryExit) {}

    private record PendingChange(
            Fault fault,
            CompletableFuture<ChildProcess> console,
            AtomicBoolean begun,
            CompletableFuture<Boolean> struck) {}

    CommitTestbed(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            int node = i;
            proxies.add(new FaultProxy((operation, id, delivered) -> passing(node, operation, id, delivered)));
            start(node);
        }
        processes.list(proxies.stream().map(FaultProxy::url).toList());
        fleet = processes.fleet();
        awaitPools();
    }

    /** The agent publishes a pool a moment after its first task. */
    private void awaitPools() {
        Waits.until(
                "every node to publish its pool",
                () -> ceilings().stream().allMatch(reply -> reply.answer().isPresent()));
    }

    private void start(int index) throws IOException {
        DemoNode node = processes.node(
                "state=" + processes.folder().resolve("state" + index), "--threads=2", "--service-time=1ms");
        nodes.put(index, node);
        proxies.get(index).leadTo(node.jolokiaUrl());
        node.openPool();
    }

    private ChildProcess node(int index) {
        return Objects.requireNonNull(nodes.get(index)).child();
    }

    /** Null if the console gave up before the fault's step, as it may on a busy machine. */
    @Nullable
    ChangeResult change(int ceiling, Fault fault) throws IOException, InterruptedException {
        PendingChange now =
                new PendingChange(fault, new CompletableFuture<>(), new AtomicBoolean(), new CompletableFuture<>());
        run = now;
        ChildProcess console = processes.console("set", "orders:ceiling=" + ceiling, TIMEOUT);
        now.console.complete(console);
        CompletableFuture.anyOf(now.struck, console.process().onExit()).join();
        boolean struck = now.begun.getAndSet(true) && now.struck.join();
        boolean mixed = false;
        if (struck && fault.harm() == Harm.CONSOLE_PAUSED) {
            mixed = isMixed(ceiling);
            ChildProcess other = processes.console("recover", TIMEOUT);
            other.awaitExit();
            console.signal("CONT");
        }
        boolean claimed = console.awaitExit() == 0;
        node(fault.node()).signal("CONT");
        if (struck && fault.harm().killsNode()) {
            start(fault.node());
        }
        run = null;
        awaitPools();
        mixed |= isMixed(ceiling);
        int exit = processes.console("recover", TIMEOUT).awaitExit();
        return struck ? new ChangeResult(mixed, claimed, changed(ceiling), exit) : null;
    }

    private boolean passing(int node, String operation, String id, boolean delivered)
            throws IOException, InterruptedException {
        PendingChange now = run;
        if (now == null) {
            return true;
        }
        Fault fault = now.fault;
        if (fault.step() == Fault.Step.ABORT
                && node == (fault.node() + 1) % proxies.size()
                && operation.equals("commit")
                && !delivered) {
            JolokiaRequest drop = JolokiaRequest.fleet(mbean -> mbean.abort(id, "as if it had expired"));
            var unused = fleet.ask(List.of(fleet.members().get(node)), member -> drop, json -> json);
        }
        if (node != fault.node()
                || !operation.equals(fault.step().operation())
                || delivered != fault.delivered()
                || now.begun.getAndSet(true)) {
            return true;
        }
        try {
            Thread.sleep(OTHERS_MILLIS);
            return strike(fault.harm(), now.console.join(), node(node));
        } finally {
            now.struck.complete(true);
        }
    }

    /** What a paused node was sent waits for it. Anything else that was on its way is lost. */
    private static boolean strike(Harm harm, ChildProcess console, ChildProcess node)
            throws IOException, InterruptedException {
        if (harm.killsConsole()) {
            console.kill();
        }
        if (harm.killsNode()) {
            node.kill();
        }
        if (harm == Harm.CONSOLE_PAUSED) {
            console.signal("STOP");
        }
        if (harm == Harm.NODE_PAUSED) {
            node.signal("STOP");
        }
        return harm == Harm.NODE_PAUSED;
    }

    private boolean isMixed(int ceiling) {
        return changed(ceiling) % proxies.size() != 0;
    }

    private int changed(int ceiling) {
        return (int) ceilings().stream()
                .filter(reply -> reply.answer().orElseThrow(() -> new IllegalStateException(reply.why())) == ceiling)
                .count();
    }

    private List<NodeReply<Integer>> ceilings() {
        JolokiaRequest request = JolokiaRequest.read(MBeanType.POOL.objectName("orders"), PoolAttribute.CEILING);
        return fleet.ask(fleet.members(), node -> request, JsonElement::getAsInt);
    }

    @Override
    public void close() throws IOException {
        proxies.forEach(FaultProxy::close);
        processes.close();
    }
}
