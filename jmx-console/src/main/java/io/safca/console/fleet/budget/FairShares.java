package io.safca.console.fleet.budget;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Max-min fairness: each thread goes to whoever has fewest, of those that want more. What nobody wants is spread the same way,
 * as room for a burst. Shares in proportion to demand would reward the node with the longest queue.
 */
final class FairShares {
    private FairShares() {}

    /** One who gets {@code least} whatever the budget, and has no use for more than {@code most}. */
    record Need(int least, int wanted, int most) {
        static final Need NONE = new Need(0, 0, 0);

        Need plus(Need other) {
            return new Need(least + other.least, wanted + other.wanted, most + other.most);
        }
    }

    /** In the order of the needs; of equals, the earlier gets the odd thread. */
    static int[] split(int budget, List<Need> needs) {
        int[] shares = needs.stream().mapToInt(Need::least).toArray();
        int left = fill(
                shares,
                budget - IntStream.of(shares).sum(),
                needs.stream().mapToInt(Need::wanted).toArray());
        fill(shares, left, needs.stream().mapToInt(Need::most).toArray());
        return shares;
    }

    private static int fill(int[] shares, int threads, int[] limits) {
        PriorityQueue<Integer> poorest = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(i -> shares[i]).thenComparingInt(i -> i));
        IntStream.range(0, shares.length).filter(i -> shares[i] < limits[i]).forEach(poorest::add);
        int left = threads;
        for (; left > 0 && !poorest.isEmpty(); left--) {
            int next = poorest.remove();
            if (++shares[next] < limits[next]) {
                poorest.add(next);
            }
        }
        return left;
    }
}
