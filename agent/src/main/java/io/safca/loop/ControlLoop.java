package io.safca.loop;

import io.safca.jmx.Backstage;
import io.safca.model.Nanos;
import io.safca.model.Text;
import io.safca.pool.Chores;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.probe.Machine;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;

/**
 * The one thread that turns every pool's {@link Cycle}, each when it is due. An idle pool is not looked at until it
 * signals, so idle pools cost no time; a slow sweep finds what cannot signal, such as a pool that has been collected.
 */
final class ControlLoop implements Runnable {
    /** A wake-up this late means that the JVM stood still. */
    private static final long HICCUP = 20 * Nanos.MILLI;

    private static final long SWEEP_EVERY = Nanos.SECOND;
    private static final long SWEEP_SLOWER_PER_POOL = Nanos.MILLI;

    private final Pools pools;
    private final Cycle.Parts parts;
    private final Backstage agent;
    private final Logger log;
    private final Map<Pool, Cycle> cycles = new HashMap<>();
    private final Set<Cycle> awake = new LinkedHashSet<>();
    private long hiccupAt;
    private long sweepAt = SWEEP_EVERY;
    private boolean complained;

    ControlLoop(Pools pools, Cycle.Parts parts, Logger log) {
        this.pools = pools;
        this.parts = parts;
        this.agent = parts.agent();
        this.log = log;
    }

    @Override
    public void run() {
        Machine machine = new Machine(agent.budget());
        for (long due = sweepAt; ; ) {
            try {
                Thread.interrupted(); // Some applications interrupt every thread; that would end all parking.
                await(due);
                if (!awake.isEmpty()) {
                    machine.check(Nanos.now());
                }
                sweep();
                due = Math.min(sweepAt, turnCycles());
            } catch (Throwable e) {
                complain(e);
            }
        }
    }

    private void await(long due) {
        long asleepAt = Nanos.now();
        for (Pool pool : pools.awaitSignals(due - asleepAt)) {
            Cycle cycle = cycles.get(pool);
            if (cycle == null && pool.claimForLoop()) {
                cycle = new Cycle(pool, parts);
                cycles.put(pool, cycle);
            }
            if (cycle != null) {
                cycle.hurry();
                awake.add(cycle);
            }
        }
        long now = Nanos.now();
        hiccupAt = now - Math.max(due, asleepAt) > HICCUP ? now : hiccupAt;
    }

    /** Returns when the next one is due. */
    private long turnCycles() {
        long next = Nanos.NEVER;
        for (Iterator<Cycle> each = awake.iterator(); each.hasNext(); ) {
            Cycle cycle = each.next();
            if (cycle.due() <= Nanos.now() && !cycle.turn(hiccupAt)) {
                cycles.remove(cycle.pool());
                each.remove();
            } else if (cycle.due() == Nanos.NEVER) {
                each.remove();
            } else {
                next = Math.min(next, cycle.due());
            }
        }
        return next;
    }

    private void sweep() {
        long now = Nanos.now();
        if (now < sweepAt) {
            return;
        }
        sweepAt = now + Math.max(SWEEP_EVERY, SWEEP_SLOWER_PER_POOL * cycles.size());
        pools.expunge();
        agent.catalog().sweep(now);
        for (Cycle cycle : cycles.values()) {
            cycle.sweep();
        }
    }

    /** The loop must outlive any fault, a full heap included, or loans would stay out. */
    private void complain(Throwable fault) {
        try {
            if (!complained) {
                complained = true;
                Chores.run(() ->
                        log.warn("A fault in the control loop, which carries on: {}", Text.plain(fault.toString())));
            }
        } catch (Throwable again) {
            complained = false;
        }
        LockSupport.parkNanos(100 * Nanos.MILLI);
    }
}
