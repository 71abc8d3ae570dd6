package io.safca.loop;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Author;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.state.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One pool's cycle, which the test runs in place of the loop. */
class CycleTest extends LoopFixture {
    private final Pool pool = pools.open("orders");
    private final Cycle cycle = new Cycle(pool, parts);

    CycleTest() {
        super("");
    }

    @Test
    void theFirstRunListsThePool() {
        assertThat(catalog.names()).isEmpty();

        assertThat(cycle.run(0)).isTrue();

        assertThat(catalog.names()).containsOnly("orders");
    }

    @Test
    void anIdlePoolIsNotSampledUntilItSignals() {
        await().until(() -> cycle.run(0) && cycle.due() == Nanos.NEVER);
        assertThat(catalog.get("orders").assessment().verdict()).isEqualTo(Verdict.IDLE);

        cycle.hurry();

        assertThat(cycle.due()).isLessThan(Nanos.NEVER);
    }

    @Test
    void aPoolWithWorkStaysDue() {
        await().until(() -> cycle.run(0) && cycle.due() == Nanos.NEVER);

        pools.complete(pool, 5, 0);
        cycle.run(0);

        assertThat(cycle.due()).isLessThan(Nanos.NEVER);
    }

    @Test
    void aPinHoldsUntilItExpiresThoughThePoolIsIdle() {
        cycle.run(0);
        Pin pin = Pin.lasting(Architecture.DTC, 3600);
        pin(pin);

        await().until(() -> cycle.run(0) && cycle.due() == pin.until());
        assertThat(pool.architecture()).isEqualTo(Architecture.DTC);

        pin(new Pin(Architecture.DTC, Nanos.now()));
        cycle.run(0);

        assertThat(pool.architecture()).isEqualTo(Architecture.HSHA);
        assertThat(agent.reconfigurer().effective(pool).pin()).isNull();
    }

    @Test
    void aFaultOfTheAgentsOwnLeavesThePoolAlone() {
        cycle.run(0);
        pin(Pin.lasting(Architecture.DTC, 3600));

        pool.fault(new IllegalStateException("made up"));
        cycle.run(0);
        cycle.run(0);

        assertThat(pool.plan()).isEqualTo(Plan.HSHA);
        assertThat(agent.reconfigurer().effective(pool).managed()).isFalse();
    }

    @Test
    void aPoolThatHasEndedIsForgotten() {
        cycle.run(0);

        pool.end();

        assertThat(cycle.run(0)).isFalse();
        assertThat(agent.reconfigurer().pools()).isEmpty();
    }

    private void pin(Pin pin) {
        agent.transactions()
                .apply(
                        List.of(new Change(new Glob("orders"), new Edit.OfPin(pin), Change.Aim.CHOSEN)),
                        Author.OPERATOR);
    }
}
