package io.safca.console.chaos;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a {@link RecordingShop} has found its agent to hold. It changed to that between two instants of {@link System#nanoTime}.
 *
 * @param share 0 for none
 */
record Sighting(long notBefore, long notAfter, long version, int ceiling, int share) {
    private static final Pattern LINE = Pattern.compile("holds (\\d+) (\\d+) (\\d+) (\\d+) (\\d+)\\n");

    /** Oldest first. */
    static List<Sighting> of(Testbed.Life node) throws IOException {
        return LINE.matcher(node.process.output())
                .results()
                .map(line -> new Sighting(
                        Long.parseLong(line.group(1)),
                        Long.parseLong(line.group(2)),
                        Long.parseLong(line.group(3)),
                        Integer.parseInt(line.group(4)),
                        Integer.parseInt(line.group(5))))
                .toList();
    }

    static Sighting latest(Testbed.Life node) throws IOException {
        return of(node).stream().reduce(new Sighting(0, 0, 0, 0, 0), (earlier, later) -> later);
    }
}
