package io.safca.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Assessment;
import io.safca.model.Sample;
import io.safca.pool.IdlePools;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EpisodeTest {
    @ParameterizedTest
    @CsvSource({
        "DOWNSTREAM, CPU, CPU_BOUND, too little CPU, since more threads would not help",
        "CPU_BOUND, CPU, CPU_BOUND, too little CPU, since more threads would not help",
        "DOWNSTREAM, LOCK, DOWNSTREAM, a slow dependency, hold that lock for less time",
        "CPU_BOUND, HOST, SATURATED, too few threads, raise the pool's size"
    })
    void theVerdictTheHeadlineAndTheRemedyAgree(
            Verdict concluded, Wait.Kind cause, Verdict settled, String headline, String remedy) {
        Circumstances managed = new Circumstances(null, null, false, false, 32, null);
        Episode episode = new Episode(new IdlePools(pool -> {}).open("orders"), new UsualLoad(), managed, 0);
        Sample overload = new Sample(
                Nanos.SECOND,
                Nanos.SECOND,
                false,
                new Counts(10, 1, 0, 0),
                new Sample.Workers(4, 32, 4, 0),
                new Sample.Queue(30, Sample.Queue.UNBOUNDED, 2 * Nanos.SECOND),
                List.of(),
                List.of(),
                Sample.Cpu.UNKNOWN);
        episode.add(new Observation(overload, new Assessment(concluded, "", 0, false), 0, 0, List.of()), managed);
        episode.found(List.of(new Wait(cause, "", "Shop.price(Shop.java:7)", "", 4, false)));

        Incident incident = episode.text(Incident.State.ENDED).incident();

        assertThat(incident.verdict()).isEqualTo(settled);
        assertThat(incident.lines()).first().asString().endsWith("orders had " + headline + ".");
        assertThat(incident.lines()).last().asString().contains(remedy);
    }
}
