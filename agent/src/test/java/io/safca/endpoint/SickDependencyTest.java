package io.safca.endpoint;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.endpoint.SimulatedServer.Counts;
import io.safca.endpoint.SimulatedServer.Dependency;
import io.safca.endpoint.SimulatedServer.Route;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A service with a fast endpoint, a query and a call to a partner, of which one falls sick. Rates grow with the pool's size. */
@ParameterizedClass
@CsvSource({"50, 1, false", "50, 2, true", "20, 3, false", "20, 4, true", "100, 5, true"})
class SickDependencyTest {
    private final int size;
    private final long seed;
    private final boolean exponential;
    private final double scale;
    private final Dependency database = new Dependency();
    private final Dependency partner = new Dependency();
    private SimulatedServer server;
    private Route fast;
    private Route query;
    private Route quote;

    SickDependencyTest(int size, long seed, boolean exponential) {
        this.size = size;
        this.seed = seed;
        this.exponential = exponential;
        this.scale = size / 50.0;
    }

    private void start(long deadline, boolean refuses) {
        server = new SimulatedServer(size, seed, deadline, refuses);
        database.places = size / 5;
        fast = server.route("/fast", new Dependency(), 100 * scale, 2 * MILLI);
        query = server.route("/query", database, 50 * scale, 100 * MILLI);
        quote = server.route("/quote", partner, 30 * scale, 50 * MILLI);
        query.exponential = exponential;
        quote.exponential = exponential;
        server.run(10);
    }

    /** Runs the incident, and a little longer, so that its last requests can end. */
    private List<Counts> incident(double seconds) {
        server.run(seconds);
        List<Counts> counts = List.of(fast.counts(), query.counts(), quote.counts());
        server.run(1);
        return counts;
    }

    @Test
    void aCalmServiceHoldsNothing() {
        start(SECOND, true);

        assertThat(incident(60)).allMatch(counts -> counts.refused == 0 && counts.shareInTime() > 0.995);
        assertThat(server.mostHeld).isZero();
    }

    @Test
    void aSlowPartnerLeavesTheOtherEndpointsServed() {
        start(0, false);
        quote.run = 10 * SECOND;

        List<Counts> counts = incident(12 / Math.max(1, scale));

        assertThat(counts.get(0).shareInTime()).isGreaterThan(0.99);
        assertThat(counts.get(1).shareInTime()).isGreaterThan(0.99);
    }

    @Test
    void aLockedTableSeesAFewMoreCallersThanThePoolsSizeAndEveryRequestIsAnsweredAfterwards() {
        start(0, false);
        database.places = 0;

        List<Counts> counts = incident(8);
        database.places = size / 5;
        server.run(20);

        assertThat(counts.get(0).shareInTime()).isGreaterThan(0.99);
        assertThat(counts.get(1).answered).isEqualTo(counts.get(1).arrived);
        assertThat(database.mostCallers).isBetween(size, 2 * size);
    }

    @Test
    void aDatabaseThatGainsNothingFromMoreCallersSeesAtMostTwiceTheSize() {
        start(0, false);
        query.perSecond = 200 * scale;

        assertThat(incident(4).get(0).shareInTime()).isGreaterThan(0.99);
        server.run(120);

        assertThat(database.mostCallers).isLessThanOrEqualTo(2 * size);
    }

    @Test
    void aPartnerThatIsSlowForEveryCallerAlikeGetsTheCallersThatItNeeds() {
        start(0, false);
        quote.run = 400 * MILLI;
        quote.perSecond = 250 * scale;

        server.run(90);

        assertThat(incident(10).get(2).shareInTime()).isGreaterThan(0.85);
    }

    @Test
    void aThrashingDependencyServesNearlyWhatItWouldWithoutTheAgent() {
        start(0, false);
        partner.knee = size / 2;
        quote.perSecond = 600 * scale;
        double bare = size / 4.0 * SECOND / quote.run;

        server.run(20);
        Counts counts = quote.counts();
        int before = counts.answered;
        quote.perSecond = 1e-9;
        server.run(10);

        assertThat((counts.answered - before) / 10.0).isGreaterThan(0.9 * bare);
    }

    @Test
    void stuckRequestsDoNotKeepOutTheOthersOfTheirEndpoint() {
        start(0, false);
        quote.perSecond = 300 * scale;
        server.run(2);
        quote.stuckShare = 1 / 8.0;

        assertThat(incident(20).get(2).shareInTime()).isGreaterThan(0.97 * 7 / 8);
    }

    @Test
    void tenEndpointsOnOnePartnerShareOneSize() {
        start(0, false);
        List<Route> routes = IntStream.range(0, 10)
                .mapToObj(i -> server.route("/quote" + i, partner, 5 * scale, 50 * MILLI))
                .toList();
        server.run(10);
        partner.places = 0;

        assertThat(incident(6).get(0).shareInTime()).isGreaterThan(0.99);
        server.run(30);

        assertThat(routes).allMatch(route -> route.counts().answered == 0);
        assertThat(partner.mostCallers).isLessThanOrEqualTo(2 * size);
    }

    @ParameterizedTest
    @ValueSource(longs = {10, 3600})
    void theyDoSoEvenIfTheirRequestsComeOneEndpointAfterAnother(long runSeconds) {
        start(0, false);
        List<Route> routes = IntStream.range(0, 10)
                .mapToObj(i -> server.route("/quote" + i, partner, 5, 50 * MILLI))
                .toList();
        quote.perSecond = 1e-9;
        server.run(10);
        routes.forEach(route -> route.perSecond = 1e-9);
        server.run(2);

        for (Route route : routes) {
            route.run = runSeconds * SECOND;
            server.resume(route, size);
            server.run(1);
            route.perSecond = 1e-9;
        }
        server.run(30);

        assertThat(partner.mostCallers).isBetween(size, 2 * size);
    }

    @Test
    void refusingLateRequestsKeepsAnOverloadedDatabaseAtItsCapacityWithFewThreads() {
        start(SECOND, true);
        query.perSecond = 500 * scale;

        List<Counts> counts = incident(100); // Long enough for random run times to average out.

        assertThat(counts.get(0).shareInTime()).isGreaterThan(0.99);
        assertThat(counts.get(1).inTime).isGreaterThan((int) (0.95 * 100 * 100 * scale));
        assertThat(server.mostHeld).isLessThan((int) (400 * scale));
    }

    @Test
    void callersThatBargeDoNotMakeTheOthersPassForStuck() {
        start(SECOND, true);
        database.barging = 0.15;
        query.perSecond = 200 * scale;
        server.run(10);
        database.mostCallers = 0;

        assertThat(incident(100).get(1).inTime).isGreaterThan((int) (0.9 * 100 * 100 * scale));
        assertThat(database.mostCallers).isLessThanOrEqualTo(2 * size);
    }

    @Test
    void aDeadlineLowersTheLimitUntilRequestsEndInTime() {
        start(SECOND, true);
        database.places = size / 20;
        query.perSecond = 30 * database.places;

        server.run(4);

        assertThat(incident(20).get(1).inTime).isGreaterThan((int) (0.8 * 20 * 10 * database.places));
    }

    @Test
    void withLateRequestsServedEachIsStillAnsweredOnce() {
        start(SECOND, false);
        query.perSecond = 150 * scale;

        Counts counts = incident(8).get(1);
        query.perSecond = 50 * scale;
        server.run(20);

        assertThat(counts.inTime).isGreaterThan((int) (0.7 * 8 * 100 * scale));
        assertThat(counts.answered).isEqualTo(counts.arrived);
    }

    @Test
    void serviceIsBackWithinTwoSecondsOfASlowPartnersRecovery() {
        start(SECOND, true);
        quote.run = 10 * SECOND;
        assertThat(incident(60).subList(0, 2)).allMatch(counts -> counts.shareInTime() > 0.99);

        quote.run = 50 * MILLI;
        server.run(2);

        assertThat(incident(5).get(2).shareInTime()).isGreaterThan(0.99);
    }

    @Test
    void serviceIsBackWithinTwoSecondsOfATablesUnlocking() {
        start(SECOND, true);
        database.places = 0;
        assertThat(incident(60).get(0).shareInTime()).isGreaterThan(0.99);

        database.places = size / 5;
        server.run(2);

        assertThat(incident(5).get(1).shareInTime()).isGreaterThan(0.98);
    }

    @Test
    void anEndpointThatFillsAPoolWhichCannotGrowLeavesTheOthersServed() {
        start(0, false);
        server.poolGrows = false;
        quote.perSecond = 1100 * scale;
        server.run(2);

        assertThat(incident(1).get(0).shareInTime()).isGreaterThan(0.99);
        assertThat(server.mostHeld).isGreaterThan(size);
        assertThat(partner.mostCallers).isLessThanOrEqualTo(size);
    }

    @Test
    void suchAnEndpointStillGetsEveryThread() {
        start(0, false);
        server.poolGrows = false;
        fast.perSecond = 1e-9;
        query.perSecond = 1e-9;
        quote.perSecond = 1500 * scale;
        server.run(3);
        partner.mostCallers = 0;

        server.run(0.5);

        assertThat(partner.mostCallers).isEqualTo(size);
    }

    @Test
    void scarceCpuDoesNotThrottleAnEndpointThatKeepsUp() {
        start(SECOND, true);
        server.cpuScarce = true;
        quote.exponential = false;
        quote.run = 600 * MILLI;

        assertThat(incident(20).get(2).shareInTime()).isGreaterThan(0.99);
    }

    @Test
    void withScarceCpuADeadlineLeavesFewMoreRequestsRunningThanAreUseful() {
        start(SECOND, true);
        server.cpuScarce = true;
        database.places = size / 10;
        query.perSecond = 30 * database.places;
        server.run(3);
        database.mostCallers = 0;

        assertThat(incident(10).get(1).inTime).isGreaterThan((int) (0.8 * 10 * 10 * database.places));
        assertThat(database.mostCallers).isLessThan(size);
    }

    @Test
    void aDownloadIsNeverLate() {
        start(SECOND, true);
        Route download = server.route("/download", new Dependency(), 2 * scale, 5 * SECOND);

        server.run(60);

        assertThat(download.counts().refused).isZero();
        assertThat(download.counts().answered).isPositive();
    }
}
