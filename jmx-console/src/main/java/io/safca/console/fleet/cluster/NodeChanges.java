package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.FLIPS;

import io.safca.console.fleet.cluster.NodeSnapshot.Pool;
import io.safca.protocol.Text;
import io.safca.protocol.state.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what has changed on each node since its last answer. One thread at a time uses it. */
public final class NodeChanges {
    private Map<String, NodeSnapshot> last = Map.of();

    /** The pool is {@code *} for the whole node. */
    public record Change(String node, String pool, String subject, String from, String to) {}

    public List<Change> in(Cluster cluster) {
        List<Change> changes = new ArrayList<>();
        Map<String, NodeSnapshot> latest = new HashMap<>();
        for (Node node : cluster.whole().nodes()) {
            NodeSnapshot before = last.get(node.name());
            NodeSnapshot now = node.snapshot();
            if (now != null && before != null) {
                compare(node.name(), before, now, changes);
            }
            if (now != null) {
                latest.put(node.name(), now);
            } else if (before != null) {
                latest.put(node.name(), before);
            }
        }
        last = latest;
        return changes;
    }

    private static void compare(String node, NodeSnapshot before, NodeSnapshot now, List<Change> changes) {
        if (!now.run().equals(before.run())) {
            changes.add(new Change(node, "*", "restart", "", ""));
            return;
        }
        if (!now.mode().equals(before.mode())) {
            changes.add(new Change(node, "*", "mode", before.mode(), now.mode()));
        }
        now.pools().forEach((name, pool) -> {
            Pool was = before.pools().get(name);
            if (was != null) {
                compare(node, ClusterProbes.plain(name), was, pool, changes);
            }
        });
    }

    private static void compare(String node, String pool, Pool before, Pool now, List<Change> changes) {
        String from = before.attributes().text(ARCHITECTURE.key());
        String to = now.attributes().text(ARCHITECTURE.key());
        long flips = now.attributes().number(FLIPS.key()).longValue()
                - before.attributes().number(FLIPS.key()).longValue();
        if (!from.equals(to)) {
            changes.add(new Change(node, pool, "architecture", from, to));
        } else if (flips > 0) {
            changes.add(new Change(node, pool, "flips", "", Text.count(flips, "brief loan")));
        }
        int worst = Math.max(VerdictOrder.rank(before.verdict()), VerdictOrder.rank(now.verdict()));
        if (!before.verdict().equals(now.verdict()) && worst > VerdictOrder.rank(Verdict.HEALTHY.name())) {
            changes.add(new Change(node, pool, "verdict", before.verdict(), now.verdict()));
        }
    }
}
