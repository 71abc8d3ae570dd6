package io.safca.console.fleet.budget;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaClient.Answer;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.table.Document;
import io.safca.console.fleet.table.FolderTable;
import io.safca.console.text.Failure;
import io.safca.protocol.fleet.Shares;
import io.safca.protocol.mbean.FleetMXBean;
import io.safca.testkit.Waits;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetServiceTest {
    private static final Gson GSON = new Gson();

    @TempDir
    Path folder;

    private final Set<String> cutOff = ConcurrentHashMap.newKeySet();
    private Document<Ledger> ledger;

    /** Nodes a and b have the pool and take their shares at once; c has no pool. */
    private CompletableFuture<Answer> claims(Member node, JolokiaRequest request) {
        if (cutOff.contains(node.name())) {
            return CompletableFuture.failedFuture(new Failure("cut off"));
        }
        Shares.Share share = ledger.get().sharesOf(node.name()).budgets().get("orders");
        FleetMXBean.ClaimData hungry = new FleetMXBean.ClaimData("orders", 1, 100, 100, 9, 0, 0, false, 0, "");
        return CompletableFuture.completedFuture(new Answer(
                200,
                GSON.toJsonTree(new FleetMXBean.ClaimsData(
                        share == null ? 0 : share.serial(), node.name().equals("c") ? List.of() : List.of(hungry))),
                null));
    }

    private void await(String holdings) {
        Waits.await()
                .until(
                        () -> ledger.get().budgets().values().stream()
                                .flatMap(account -> account.nodes().entrySet().stream())
                                .map(node ->
                                        node.getKey() + "=" + node.getValue().reserved()
                                                + (node.getValue().missing() ? "?" : ""))
                                .collect(Collectors.joining(" ")),
                        holdings::equals);
    }

    @Test
    void aCutOffNodesShareCountsEvenAfterItsBudgetWasEndedAndSetAgain() throws InterruptedException {
        try (FolderTable table = FolderTable.open(folder)) {
            ledger = new Document<>(table, Ledger.KEY, Ledger.class, Ledger.EMPTY);
            Document<Budgets> budgets = new Document<>(table, Budgets.KEY, Budgets.class, Budgets.NONE);
            List<Member> nodes = Stream.of("a", "b", "c")
                    .map(name -> Member.behind(URI.create("http://peer"), Map.of("name", name), "host"))
                    .toList();
            Fleet fleet = new Fleet(() -> nodes, new Fleet.Timeouts(Waits.LIMIT, Waits.LIMIT), this::claims);
            Consumer<Budgets.Budget> set = budget -> budgets.update(present -> present.with("orders", budget, 0), null);
            set.accept(new Budgets.Budget(20, false, 0, ""));
            Thread leader = new Thread(new FutureTask<>(() -> {
                new BudgetService(budgets, ledger, fleet, line -> {}).lead(table.term());
                return "ended";
            }));
            leader.start();
            try {
                await("a=10 b=10");
                cutOff.add("b");
                await("a=10 b=10?");
                set.accept(null);
                await("b=10?");
                set.accept(new Budgets.Budget(24, false, 0, ""));
                await("a=14 b=10?");
                set.accept(null);
                cutOff.clear();
                await("");
            } finally {
                leader.interrupt();
                leader.join();
            }
        }
    }
}
