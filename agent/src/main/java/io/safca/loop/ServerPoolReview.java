package io.safca.loop;

import io.safca.blind.BlindSpot;
import io.safca.blind.BlindSpots;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.source.Server;
import io.safca.protocol.state.Kind;
import io.safca.reconfig.settings.EffectiveSettings;

/** Finds the blind spots that show only in a known server's pool. */
final class ServerPoolReview {
    private ServerPoolReview() {}

    /**
     * A version may lack the very class that takes the hook. An operator who has included or excluded the pool needs no word about its kind,
     * and a pool with no size lacks no thread. A server with one thread is mostly another tool's, such as Jolokia's, and is named only once requests queue.
     */
    static void look(Pool pool, EffectiveSettings effective, BlindSpots blindSpots) {
        Server server = pool.source().server();
        if (server == null) {
            return;
        }
        if (!server.isServing() && pool.counts().completed() > 0) {
            blindSpots.report(BlindSpot.unknownHook(blindSpots.server(server.title())));
        }
        String name = pool.name().toString();
        PoolShape shape = pool.shape();
        boolean becomesRequestPool =
                shape.kind() == Kind.ORDINARY && pool.source().servesRequests();
        if (shape.kind() == Kind.REQUEST
                || !shape.hasSize()
                || becomesRequestPool
                || effective.wouldBeManaged()
                || effective.excluded()) {
            blindSpots.withdraw(name);
        } else if (shape.kind() != Kind.SERIAL || pool.meter().quickBacklog() > shape.size()) {
            String reason =
                    shape.kind() == Kind.ORDINARY ? "it also runs the application's other work" : shape.reason();
            String remedy = shape.lendable()
                    ? "If more than " + shape.size()
                            + " of its tasks may safely run at once, start the agent with include="
                            + pool.name().stem() + "."
                    : "To change that, give the server a pool with a size of two or more threads, and a queue.";
            blindSpots.report(BlindSpot.watchedPool(blindSpots.server(server.title()), name, reason, remedy));
        }
    }
}
