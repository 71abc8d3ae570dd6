package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Plan;
import io.safca.pool.IdlePools;
import io.safca.pool.Pool;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Kind;
import org.junit.jupiter.api.Test;

/** The application changes its executor after a plan has been found current, and before the pool has it. */
class ReshapeRaceTest {
    private static final Plan ELASTIC = Plan.of(Architecture.ELASTIC);

    private final ReconfigFixture fixture = new ReconfigFixture("");
    private final Pool pool = fixture.pools.open("orders");

    @Test
    void aPoolThatHasLostItsKindDoesNotLend() {
        followWhileReshapedTo(IdlePools.SIZE, Kind.GUARDED);

        assertThat(pool.plan()).isEqualTo(Plan.HSHA);
        assertThat(pool.standingLoan()).isZero();
    }

    @Test
    void aPoolThatWasOnlyResizedGetsThePlan() {
        followWhileReshapedTo(IdlePools.SIZE + 1, Kind.REQUEST);

        assertThat(pool.plan()).isEqualTo(ELASTIC);
        assertThat(pool.standingLoan()).isEqualTo(IdlePools.SIZE);
    }

    private void followWhileReshapedTo(int size, Kind kind) {
        fixture.apply("orders:size=2x");
        fixture.define("constraints: {bounded: 'pool.ceiling < 1000'}");
        fixture.asAConstraintIsChecked = () -> fixture.pools.reshape(pool, size, kind);

        fixture.reconfigurer.follow(
                pool, fixture.effective(pool), ELASTIC, fixture.effective(pool).ceiling(), "auto");

        assertThat(pool.shape().size()).isEqualTo(size);
        assertThat(pool.shape().kind()).isEqualTo(kind);
    }
}
