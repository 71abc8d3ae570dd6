package io.safca.console.fleet.budget;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Broadcast;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.budget.Budgets.Budget;
import io.safca.console.fleet.budget.NodeLeases.Grant;
import io.safca.console.fleet.table.Document;
import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable;
import io.safca.protocol.fleet.Shares;
import io.safca.protocol.mbean.FleetMXBean.ClaimsData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shares the peers' budgets. Each round it asks the nodes what they need and which share they have, and writes the next shares to
 * the {@link Ledger}. A node that does not answer keeps its share, and the others go without it, until it is back or is off the
 * list of nodes.
 */
public record BudgetService(Document<Budgets> budgets, Document<Ledger> ledger, Fleet fleet, Consumer<String> news)
        implements LeaderService {
    private static final Duration ROUND = Duration.ofSeconds(1);
    private static final Gson GSON = new Gson();

    @Override
    public void lead(SharedTable.Term term) throws InterruptedException {
        // A write shuts out any that an earlier try may still have on its way.
        Ledger written = ledger.update(present -> present, term);
        Map<String, Sharing> running = new HashMap<>();
        while (true) {
            long began = System.nanoTime();
            Map<String, Budget> wanted = budgets.get().inForce(System.currentTimeMillis());
            running.entrySet().removeIf(each -> !each.getValue().budget.equals(wanted.get(each.getKey())));
            Map<String, Ledger.Account> accounts = new TreeMap<>();
            for (Map.Entry<String, Budget> each : wanted.entrySet()) {
                Ledger.Account last = written.budgets().get(each.getKey());
                accounts.put(
                        each.getKey(),
                        running.computeIfAbsent(
                                        each.getKey(), target -> new Sharing(this, target, each.getValue(), last))
                                .round());
            }
            written.budgets()
                    .forEach((target, last) -> accounts.computeIfAbsent(target, unused -> stillHeld(target, last)));
            if (!accounts.equals(written.budgets())) {
                Ledger next = new Ledger(Math.max(written.version() + 1, System.currentTimeMillis()), accounts);
                written = ledger.update(present -> next, term);
            }
            TimeUnit.NANOSECONDS.sleep(Math.max(1, began + ROUND.toNanos() - System.nanoTime()));
        }
    }

    /** What missing nodes may still be using of a budget that has ended, which counts if it is set again. Null once there is none. */
    private Ledger.@Nullable Account stillHeld(String target, Ledger.Account last) {
        List<Member> holders = fleet.members().stream()
                .filter(node -> last.nodes().containsKey(node.name()))
                .toList();
        Map<String, Ledger.Holding> nodes = new TreeMap<>();
        JolokiaRequest claims = JolokiaRequest.fleet(node -> node.claims(target));
        for (NodeReply<JsonElement> reply : fleet.ask(holders, node -> claims, json -> json, ROUND.dividedBy(2))) {
            Ledger.Holding held =
                    Objects.requireNonNull(last.nodes().get(reply.member().name()));
            if (reply instanceof NodeReply.Missing) {
                nodes.put(
                        reply.member().name(), new Ledger.Holding(held.share(), held.reserved(), /* missing= */ true));
            }
        }
        return nodes.isEmpty() ? null : new Ledger.Account(0, false, nodes);
    }

    /** One budget, from round to round. */
    private static final class Sharing {
        private final Budget budget;
        private final Fleet fleet;
        private final LeaseAllocator allocator;
        private final Broadcast<Heard> watch;

        /** A refresh gives an answer again while the next is on its way. */
        private final Map<Member, Heard> taken = new HashMap<>();

        private record Heard(ClaimsData claims, long at) {}

        Sharing(BudgetService service, String target, Budget budget, Ledger.@Nullable Account last) {
            this.budget = budget;
            this.fleet = service.fleet;
            Map<String, Ledger.Holding> held = last == null ? Map.of() : last.nodes();
            long lastNumber = held.values().stream()
                    .mapToLong(
                            each -> Math.max(each.share().serial(), each.share().turn()))
                    .reduce(System.currentTimeMillis(), Math::max);
            this.allocator = new LeaseAllocator(
                    budget.threads(),
                    budget.explores(),
                    null,
                    lastNumber,
                    line -> service.news.accept(target + ": " + line));
            this.watch = fleet.watch(
                    JolokiaRequest.fleet(node -> node.claims(target)),
                    json -> new Heard(GSON.fromJson(json, ClaimsData.class), System.nanoTime()));
            for (Member node : fleet.members()) {
                Ledger.Holding holding = held.get(node.name());
                if (holding != null) {
                    Shares.Share share = holding.share();
                    allocator
                            .leasesOf(node)
                            .restore(new Grant(share.serial(), share.threads(), Grant.EVER), holding.reserved());
                }
            }
        }

        Ledger.Account round() {
            List<NodeReply<Heard>> replies = watch.refresh(ROUND.dividedBy(2));
            followNames(replies.stream().map(NodeReply::member).toList());
            List<Member> present = new ArrayList<>();
            for (NodeReply<Heard> reply : replies) {
                Member node = reply.member();
                reply.answer().ifPresent(heard -> {
                    present.add(node);
                    if (!heard.equals(taken.put(node, heard))) {
                        NodeLeases leases = allocator.leasesOf(node);
                        leases.answered(node, leases.withSerial(heard.claims.serial()), heard.claims.pools(), heard.at);
                    }
                });
            }
            taken.keySet().retainAll(Set.copyOf(present));
            long now = System.nanoTime();
            allocator.plan(present, now);
            Map<String, Ledger.Holding> nodes = new TreeMap<>();
            allocator
                    .byNode()
                    .forEach((node, leases) -> nodes.put(
                            node.name(),
                            new Ledger.Holding(
                                    share(node, leases.planned()), leases.reserved(now), !taken.containsKey(node))));
            nodes.values().removeIf(holding -> holding.reserved() == 0);
            return new Ledger.Account(allocator.budget(), allocator.exploring(), nodes);
        }

        /** A share stays with its node's name, even if that comes back from another address. Only that of a name which has gone is free. */
        private void followNames(List<Member> listed) {
            Map<String, Member> byName = listed.stream().collect(Collectors.toMap(Member::name, node -> node));
            Map<Member, NodeLeases> before = new LinkedHashMap<>(allocator.byNode());
            allocator.byNode().clear();
            before.forEach((node, leases) -> {
                Member now = byName.get(node.name());
                if (now != null) {
                    allocator.byNode().put(now, leases);
                }
            });
        }

        private Shares.Share share(Member node, Grant grant) {
            LeasedPool explorer = allocator.turns().holder();
            return explorer != null && explorer.node.equals(node)
                    ? new Shares.Share(
                            grant.serial(),
                            grant.threads(),
                            explorer.claim.pool(),
                            allocator.turns().number())
                    : new Shares.Share(grant.serial(), grant.threads(), "", 0);
        }
    }
}
