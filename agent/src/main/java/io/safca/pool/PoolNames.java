package io.safca.pool;

import io.safca.protocol.script.PoolName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Hands out unique pool names, always with the lowest free number, so that a restart gives the same ones. */
final class PoolNames {
    private final Map<String, BitSet> numbers = new HashMap<>();
    private final Map<String, Pool> holders = new HashMap<>();

    synchronized PoolName take(String stem, String thread, Pool pool) {
        BitSet used = numbers.computeIfAbsent(stem, unused -> new BitSet());
        PoolName name = new PoolName(stem, used.nextClearBit(1), thread);
        while (holders.putIfAbsent(name.toString(), pool) != null) {
            name = new PoolName(stem, used.nextClearBit(name.number() + 1), thread);
        }
        used.set(name.number());
        return name;
    }

    synchronized void release(PoolName name, Pool pool) {
        BitSet used = numbers.get(name.stem());
        if (used != null && holders.remove(name.toString(), pool)) {
            used.clear(name.number());
            if (used.isEmpty()) {
                numbers.remove(name.stem());
            }
        }
    }
}
