package io.safca.jmx;

import io.safca.protocol.state.Standing;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.transaction.FleetSettings;
import io.safca.reconfig.transaction.Transactions;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where this JVM stands among its peers. */
public final class FleetStanding {
    private final Reconfigurer reconfigurer;
    private final Transactions transactions;

    /** Null unless it joins peers, and empty while it has none. */
    private volatile @Nullable String peer;

    public FleetStanding(Reconfigurer reconfigurer, Transactions transactions) {
        this.reconfigurer = reconfigurer;
        this.transactions = transactions;
    }

    /** An empty URL is no peer. */
    public void linkedTo(String url) {
        peer = url;
    }

    Standing data() {
        String url = peer;
        Map<String, Integer> shares = new TreeMap<>();
        reconfigurer
                .leases()
                .shares()
                .budgets()
                .forEach((budget, share) -> shares.put(
                        budget,
                        share.threads().values().stream()
                                .mapToInt(Integer::intValue)
                                .sum()));
        FleetSettings settings = transactions.fleetSettings();
        return new Standing(url != null, Objects.toString(url, ""), settings.version(), settings.drift(), shares);
    }
}
