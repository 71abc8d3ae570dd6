package io.safca.incident;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Assessment;
import io.safca.model.Event;
import io.safca.model.Sample;
import io.safca.pool.IdlePools;
import io.safca.pool.Pool;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.ReconfigFixture;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Made-up samples, ten a second, of a pool of four threads. */
class IncidentDetectorTest {
    private static final long STEP = 100 * MILLI;

    private final EventLog events = new EventLog();
    private final Incidents incidents = new Incidents(events, null);
    private final IdlePools pools = new IdlePools(pool -> {});
    private final Pool pool = pools.open("orders");
    private IncidentDetector detector = new IncidentDetector(pool, incidents);
    private EffectiveSettings effective = settings(Mode.MANAGE, null);
    private long now = 100 * SECOND;

    @Test
    void anEpisodeIsOneRecordWhoseFiguresEndWithTheTrouble() {
        calm(10);
        overload(3, 0);
        calm(2);
        overload(3, 0);
        calm(10);

        Incident incident = only();
        assertThat(incident.state()).isEqualTo(Incident.State.ENDED);
        assertThat(incident.ended() - incident.began()).isEqualTo(7900);
        assertThat(incident.load().submitted()).isEqualTo(6 * 100 + 2 * 10);
        assertThat(incident.load().peakArrivalRate()).isBetween(100.0, 110.0);
        assertThat(incident.lines().get(0)).endsWith(", for 7.9 s: orders had a burst.");
        assertThat(incident.lines().get(1)).contains("against 10/s before", "up to 30 queued");
        assertThat(events.since(0)).extracting(Event::to).containsExactly("began", "ended");
        assertThat(detector.isFollowing()).isFalse();
    }

    @Test
    void clumpsOfTasksAreNone() {
        for (int i = 0; i < 100; i++) {
            look(Verdict.SATURATED, 10, 0, 5, MILLI);
            for (int j = 0; j < 5; j++) {
                look(Verdict.SATURATED, 1, 0, 0, 0);
            }
        }

        assertThat(detector.status().count()).isZero();
    }

    @Test
    void aRejectionIsOneAtOnce() {
        look(Verdict.HEALTHY, 10, 2, 0, 0);
        calm(10);

        assertThat(only().load().rejected()).isEqualTo(2);
        assertThat(events.since(0)).hasSize(2).allMatch(event -> event.reason().contains("; it rejected 2 tasks"));
    }

    @Test
    void aSerialPoolMayQueueAndDiscardTasksForAWhile() {
        pools.reshape(pool, 1, Kind.SERIAL);
        effective = settings(Mode.MANAGE, "it is serial");

        overload(5, 1);
        assertThat(detector.status().count()).isZero();

        overload(6, 1);
        assertThat(detector.status().count()).isOne();
    }

    @Test
    void aPoolThatKeepsItsSizeMayQueueTasksForAMoment() {
        effective = settings(Mode.MANAGE, "it is an ordinary pool");
        for (int i = 0; i < 100; i++) {
            look(Verdict.SATURATED, 10, 0, 3, 50 * MILLI);
        }
        assertThat(detector.status().count()).isZero();

        overload(1, 0);
        calm(10);

        assertThat(only().lines()).contains("Agent: only watched, because it is an ordinary pool.");
    }

    @Test
    void aJobThatRecursIsNotAnIncidentEachTime() {
        for (int i = 0; i < 30; i++) {
            overload(2, 0);
            calm(10);
        }

        assertThat(detector.status().count()).isEqualTo(2);
    }

    @Test
    void norIsAPoolThatIsMadeForEachBatch() {
        for (int i = 0; i < 30; i++) {
            detector = new IncidentDetector(pools.open("batch"), incidents);
            overload(1, 1);
            detector.poolEnded();
        }

        assertThat(incidents.all()).hasSize(1);
    }

    @Test
    void withNoCalmBeforeItNothingIsCalledABurst() {
        overload(3, 0);
        calm(10);

        assertThat(only().lines().get(0)).endsWith("orders had too few threads.");
    }

    @Test
    void modeOffEndsItAndBeginsNone() {
        overload(2, 0);
        effective = settings(Mode.OFF, "the agent's mode is off");
        overload(5, 1);

        assertThat(only().state()).isEqualTo(Incident.State.ENDED);
    }

    private Incident only() {
        assertThat(incidents.all()).hasSize(1);
        return incidents.all().get(0);
    }

    private void calm(int seconds) {
        for (long i = 0; i < seconds * SECOND / STEP; i++) {
            look(Verdict.HEALTHY, 1, 0, 0, 0);
        }
    }

    private void overload(int seconds, int rejected) {
        for (long i = 0; i < seconds * SECOND / STEP; i++) {
            look(Verdict.SATURATED, 10, rejected, 30, 2 * SECOND);
        }
    }

    private void look(Verdict verdict, int submitted, int rejected, int queued, long oldestWait) {
        now += STEP;
        Sample sample = new Sample(
                now,
                STEP,
                false,
                new Counts(submitted, 1, rejected, 0),
                new Sample.Workers(4, 32, 4, 0),
                new Sample.Queue(queued, Sample.Queue.UNBOUNDED, oldestWait),
                Collections.nCopies(queued > 0 ? 4 : 1, new Sample.Running(now, Sample.Blocked.UNKNOWN)),
                List.of(new Sample.Finished(now, 0, STEP, false)),
                Sample.Cpu.UNKNOWN);
        detector.look(sample, new Assessment(verdict, "", 0, false), effective);
    }

    private static EffectiveSettings settings(Mode mode, String watchedBecause) {
        PoolSettings settings = ReconfigFixture.configuration("").pools().withMode(mode);
        return new EffectiveSettings(
                settings, 32, 0, List.of(), watchedBecause, watchedBecause == null, false, false, 0);
    }
}
