package io.safca.pool;

import io.safca.protocol.script.PoolName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Hands out unique pool names, always with the lowest free number, so that a restart gives the same ones. */
final class PoolNames {
    /** Those above 1 that are in use, for the stems that have any. */
    private final Map<String, BitSet> numbers = new HashMap<>();

    private final Map<String, Pool> holders = new HashMap<>();

    synchronized PoolName take(String stem, String thread, Pool pool) {
        if (holders.putIfAbsent(stem, pool) == null) {
            return new PoolName(stem, 1, thread);
        }
        BitSet used = numbers.computeIfAbsent(stem, unused -> new BitSet());
        PoolName name = new PoolName(stem, used.nextClearBit(2), thread);
        while (holders.putIfAbsent(name.toString(), pool) != null) {
            name = new PoolName(stem, used.nextClearBit(name.number() + 1), thread);
        }
        used.set(name.number());
        return name;
    }

    synchronized void release(PoolName name, Pool pool) {
        BitSet used = numbers.get(name.stem());
        if (holders.remove(name.toString(), pool) && used != null) {
            used.clear(name.number());
            if (used.isEmpty()) {
                numbers.remove(name.stem());
            }
        }
    }
}
