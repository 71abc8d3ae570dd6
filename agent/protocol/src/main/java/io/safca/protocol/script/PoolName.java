package io.safca.protocol.script;

/**
 * A pool's name. Live pools that would share one are numbered: {@code orders}, {@code orders-2}.
 *
 * @param number 1 for the pool that has the plain name
 * @param thread the name of its first thread; empty if that is not known
 */
public record PoolName(String stem, int number, String thread) {
    @Override
    public String toString() {
        return number == 1 ? stem : stem + "-" + number;
    }
}
