package io.safca.reconfig.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.protocol.fleet.DesiredSettings;
import io.safca.protocol.fleet.DesiredSettings.Entry;
import io.safca.protocol.fleet.DesiredSettings.ModeEntry;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.ReconfigFixture;
import io.safca.reconfig.settings.Amendment;
import io.safca.testkit.Waits;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetSettingsTest {
    private static final long NOW = 1_000_000;

    private final ReconfigFixture fixture = new ReconfigFixture("");
    private final FleetSettings settings = fixture.transactions.fleetSettings();

    private static DesiredSettings desired(long version, String... scripts) {
        return new DesiredSettings(
                version,
                NOW,
                IntStream.range(0, scripts.length)
                        .mapToObj(i -> new Entry(i + 1, scripts[i], "ann", "", 0, 0))
                        .toList(),
                null);
    }

    private static DesiredSettings mode(long version, String mode) {
        return new DesiredSettings(version, NOW, List.of(), new ModeEntry(version, mode, "ann", ""));
    }

    @Test
    void aRevisionMeansTheSameHoweverOftenAndWheneverItIsApplied() {
        Pool orders = fixture.pools.open("orders");
        settings.follow(desired(1, "*:size=2x"));
        int events = fixture.events.since(0).size();
        settings.follow(desired(2, "*:size=2x", "*:size=2x"));

        assertThat(orders.standingLoan()).isEqualTo(4);
        assertThat(fixture.pools.open("later").standingLoan()).isEqualTo(4);
        assertThat(fixture.events.since(0)).hasSize(events);
    }

    @Test
    void aPeerThatLagsTakesNothingBackButAnUndoDoes() {
        Pool orders = fixture.pools.open("orders");
        settings.follow(desired(2, "orders:ceiling=10", "orders:ceiling=20"));
        settings.follow(desired(1, "orders:ceiling=10"));
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(20);

        settings.follow(desired(3, "orders:ceiling=10"));
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(10);
    }

    @Test
    void aRefusedRevisionIsDriftUntilTheConstraintGoes() {
        Pool orders = fixture.pools.open("orders");
        fixture.define("constraints: {modest: 'pool.ceiling <= 32'}");

        settings.follow(desired(1, "orders:ceiling=40", "orders:policy=manual"));
        assertThat(settings.drift())
                .singleElement()
                .asString()
                .startsWith("revision 1 is refused: orders: constraint modest");
        assertThat(fixture.effective(orders).settings().policy()).hasToString("manual");

        fixture.define("constraints: {modest: 'pool.ceiling <= 50'}");
        Waits.until("the retry", () -> fixture.effective(orders).ceiling() == 40);
        assertThat(settings.drift()).isEmpty();
    }

    @Test
    void whatAnOperatorSetsHereWinsAndIsDriftUntilItsDefault() {
        Pool orders = fixture.pools.open("orders");
        fixture.apply("orders:ceiling=9");
        settings.follow(desired(1, "orders:ceiling=20"));
        assertThat(settings.drift()).containsExactly("orders: ceiling is 9 here, and 20 in the fleet");

        assertThat(fixture.apply("orders:ceiling=default")).contains("9 -> 20");
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(20);
        assertThat(settings.drift()).isEmpty();
    }

    @Test
    void aCanaryThatHearsNoMoreGoesBack() {
        Pool orders = fixture.pools.open("orders");
        settings.follow(new DesiredSettings(
                1, NOW, List.of(new Entry(1, "orders:ceiling=20", "ann", "", 0, NOW + 2000)), null));

        Waits.until(
                "the expiry",
                () -> fixture.events.since(0).stream()
                        .anyMatch(event -> event.from().equals("20")));
        assertThat(fixture.effective(orders).ceiling()).isEqualTo(32);
    }

    @Test
    void onlyANewOrderLiftsAKillSwitchThatWasUsedOnThisNode() {
        fixture.transactions.setMode(Mode.OFF, Author.OPERATOR);
        settings.follow(mode(1, "manage"));
        assertThat(settings.drift()).containsExactly("the mode is off here, and manage in the fleet");

        settings.follow(mode(2, "manage"));
        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.MANAGE);
    }

    @Test
    void theFleetsOwnKillSwitchIsLiftedAfterARestart() {
        fixture.transactions.restore(List.of(new Amendment.ModeSwitch(Mode.OFF, Mode.MANAGE, false, true)));
        settings.follow(mode(2, "manage"));

        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.MANAGE);
    }
}
