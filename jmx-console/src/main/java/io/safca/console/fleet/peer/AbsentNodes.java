package io.safca.console.fleet.peer;

import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes off the list the nodes that have long been silent. One with a share stays, since it may be using that. */
record AbsentNodes(FleetState state, Fleet fleet, Consumer<String> news) implements LeaderService {
    private static final Duration LOOK_EVERY = Duration.ofMinutes(1);
    private static final int LOOKS = 10;

    @Override
    public void lead(SharedTable.Term term) throws InterruptedException {
        Map<NodeDirectory.Listing, Integer> missed = new HashMap<>();
        while (true) {
            Thread.sleep(LOOK_EVERY.toMillis());
            List<NodeDirectory.Listing> silent = fleet.ask(fleet.members(), node -> Peer.PING, json -> json).stream()
                    .filter(reply -> reply instanceof NodeReply.Missing)
                    .flatMap(reply ->
                            Stream.ofNullable(state.nodes().get(reply.member().name())))
                    .toList();
            missed.keySet().retainAll(Set.copyOf(silent));
            for (NodeDirectory.Listing listing : silent) {
                String name = listing.node().name();
                if (missed.merge(listing, 1, Integer::sum) >= LOOKS
                        && state.ledger().get().sharesOf(name).budgets().isEmpty()
                        && state.nodes().remove(listing, term)) {
                    news.accept(name + " is off the list, after " + LOOKS + " minutes of silence");
                }
            }
        }
    }
}
