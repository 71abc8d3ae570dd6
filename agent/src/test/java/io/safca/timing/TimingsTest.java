package io.safca.timing;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample.Finished;
import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimingsTest {
    private final Timings timings = new Timings();

    @Test
    void carriesEachTimingOnce() {
        timings.add(10, 2000, 3000, false, Architecture.HSHA, false);
        timings.add(11, 0, 0, true, Architecture.VIRTUAL, false);

        assertThat(timings.drain())
                .containsExactly(
                        new Finished(10, 2000, 3000, false), new Finished(11, 0, 1, true, Architecture.VIRTUAL));
        assertThat(timings.drain()).isEmpty();
    }

    @Test
    void callsTheReaderEarlyAndDropsWhatFindsItFull() {
        List<Boolean> calls = LongStream.rangeClosed(1, 300)
                .mapToObj(at -> timings.add(at, 0, 1, false, Architecture.HSHA, false))
                .toList();

        assertThat(calls.indexOf(true)).isEqualTo(64);
        assertThat(timings.drain()).hasSize(256).last().extracting(Finished::at).isEqualTo(256L);
        assertThat(timings.add(301, 0, 1, false, Architecture.HSHA, false)).isFalse();
        assertThat(timings.drain()).extracting(Finished::at).containsExactly(301L);
    }

    @Test
    void writersThatRaceNeverTearOrRepeatATiming() {
        List<Thread> writers = IntStream.range(0, 3)
                .mapToObj(writer -> new Thread(() -> {
                    for (long n = 1L + writer; n < 30_000; n += 3) {
                        timings.add(n, 2 * n, 3 * n, false, Architecture.HSHA, false);
                    }
                }))
                .toList();
        writers.forEach(Thread::start);

        List<Finished> read = new ArrayList<>();
        while (writers.stream().anyMatch(Thread::isAlive)) {
            read.addAll(timings.drain());
        }
        read.addAll(timings.drain());

        assertThat(read).isNotEmpty().allMatch(each -> each.waited() == 2 * each.at() && each.ran() == 3 * each.at());
        assertThat(read.stream().distinct().count()).isEqualTo(read.size());
    }
}
