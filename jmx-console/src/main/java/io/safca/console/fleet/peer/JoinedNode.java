package io.safca.console.fleet.peer;

import com.google.gson.Gson;
import io.safca.console.connection.JolokiaClient.Answer;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.revision.History;
import io.safca.console.fleet.revision.Revisions;
import io.safca.http.link.Hello;
import io.safca.protocol.fleet.Shares;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A node that is linked to this peer, and what it has been given. The monitor guards the deliveries, and nothing waits under it. */
final class JoinedNode {
    private static final Gson GSON = new Gson();
    private static final Duration LEFT_ALONE_FOR = Duration.ofMinutes(1);

    final NodeDirectory.Node node;
    final Link link;
    final Hello hello;
    final long linkedAt = System.nanoTime();

    /** Its entry in the table; null until it is ready, and while this peer only holds it for want of the table. */
    volatile NodeDirectory.@Nullable Listing listing;

    private long settingsVersion = -1;
    private CompletableFuture<?> settingsSent = CompletableFuture.completedFuture(this);
    private @Nullable Shares shares;
    private CompletableFuture<?> sharesSent = CompletableFuture.completedFuture(this);

    JoinedNode(NodeDirectory.Node node, Link link, Hello hello) {
        this.node = node;
        this.link = link;
        this.hello = hello;
    }

    /** One that could not join the peer that it was sent to is left alone for a while, since that peer may only have been slow to start. */
    boolean mayMove() {
        return !hello.stays() || System.nanoTime() - linkedAt > LEFT_ALONE_FOR.toNanos();
    }

    /** Done when the node has those settings. They are sent unless it has them, or they are on their way. */
    synchronized CompletableFuture<?> give(History settings) {
        if (settings.version() > settingsVersion || settingsSent.isCompletedExceptionally()) {
            settingsVersion = settings.version();
            settingsSent = call(Revisions.delivery(settings, node.labels()));
        }
        return settingsSent;
    }

    synchronized CompletableFuture<?> give(Ledger ledger) {
        Shares own = ledger.sharesOf(node.name());
        boolean news = shares == null
                || (own.version() > shares.version() && !own.budgets().equals(shares.budgets()));
        if (news || sharesSent.isCompletedExceptionally()) {
            shares = own;
            sharesSent = call(JolokiaRequest.fleet(mbean -> mbean.share(GSON.toJson(own))));
        }
        return sharesSent;
    }

    private CompletableFuture<?> call(JolokiaRequest request) {
        return link.ask("", request.json())
                .thenAccept(text -> GSON.fromJson(text, Answer.class).orThrow());
    }
}
