package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.safca.model.Lease;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeasesTest {
    private static final long MINUTE = 60 * Nanos.SECOND;

    private final Leases leases = new Leases();
    private final Pool orders = new ReconfigFixture("").pools.open("orders");

    @Test
    void aPoolInTwoBudgetsGetsTheSmallerUntilThatExpires() {
        leases.grant("shop", "a", Map.of("orders", 9), "orders", 3, 2 * MINUTE);
        leases.grant("orders", "b", Map.of("orders", 5), "", 8, MINUTE);
        long now = Nanos.now();

        assertThat(leases.of(orders, now))
                .extracting(Lease::threads, Lease::turn)
                .containsExactly(5, 3L);
        assertThat(leases.of(orders, now + MINUTE).threads()).isEqualTo(9);
        assertThat(leases.of(orders, now + 2 * MINUTE)).isNull();
    }

    @Test
    void aSecondConsoleMustWaitForTheFirstToLetGo() {
        leases.grant("orders", "a", Map.of("orders", 5), "", 0, MINUTE);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> leases.grant("orders", "b", Map.of("orders", 50), "", 0, MINUTE))
                .withMessageContaining("another console");
        leases.grant("orders", "a", Map.of(), "", 0, 0);
        leases.grant("orders", "b", Map.of("orders", 50), "", 0, MINUTE);
        assertThat(leases.describe()).singleElement().asString().startsWith("orders: 50 threads of budget orders");
    }
}
