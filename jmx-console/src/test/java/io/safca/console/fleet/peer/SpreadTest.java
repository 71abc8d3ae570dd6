package io.safca.console.fleet.peer;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpreadTest {
    @ParameterizedTest
    @CsvSource({"1000 0", "500 500 0", "2 0", "1 0 0", "4 0 0", "3 3 0", "1000 0 0 0 0", "350 330 320"})
    void peersEvenOutAndThenRest(String start) {
        Map<URI, Integer> counts = new TreeMap<>();
        Stream.of(start.split(" "))
                .forEach(count -> counts.put(URI.create("http://p" + counts.size()), Integer.parseInt(count)));

        for (int round = 0; round < 30; round++) {
            Map<URI, Integer> seen = Map.copyOf(counts);
            seen.keySet()
                    .forEach(peer -> Spread.moves(peer, seen).forEach(to -> {
                        counts.merge(peer, -1, Integer::sum);
                        counts.merge(to, 1, Integer::sum);
                    }));
        }

        assertThat((double) Collections.max(counts.values()))
                .isLessThanOrEqualTo(1.1 * Collections.min(counts.values()) + 1);
        assertThat(counts.keySet())
                .allSatisfy(peer -> assertThat(Spread.moves(peer, counts)).isEmpty());
    }
}
