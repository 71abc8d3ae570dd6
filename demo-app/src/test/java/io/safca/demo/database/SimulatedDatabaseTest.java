package io.safca.demo.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SimulatedDatabaseTest {
    @Test
    void pastTheKneeAQueryTakesTheSquareOfTheCrowding() {
        var engine = new Engine(Duration.ofNanos(100), 10);

        assertThat(engine.nanosWith(1)).isEqualTo(100);
        assertThat(engine.nanosWith(10)).isEqualTo(100);
        assertThat(engine.nanosWith(30)).isEqualTo(900);
    }

    @Test
    void withNoKneeOnlyASlowdownLengthensAQuery() {
        var engine = new Engine(Duration.ofNanos(100), SimulatedDatabase.NO_KNEE);
        assertThat(engine.nanosWith(100_000)).isEqualTo(100);

        engine.slowDown(20);
        assertThat(engine.nanosWith(1)).isEqualTo(2000);

        engine.slowDown(1);
        assertThat(engine.nanosWith(1)).isEqualTo(100);
    }

    @Test
    void namesItsCommandsWhenItGetsAnother() throws IOException {
        try (SimulatedDatabase database = SimulatedDatabase.start(0, Duration.ZERO, 1);
                var client =
                        new DatabaseClient(new InetSocketAddress(InetAddress.getLoopbackAddress(), database.port()))) {
            assertThat(SimulatedDatabase.portAnnouncedIn(database.announcement()))
                    .hasValue(database.port());
            client.slowDown(5);

            assertThatIOException().isThrownBy(() -> client.slowDown(0)).withMessageContaining("slow N");
            client.query();
        }
    }
}
