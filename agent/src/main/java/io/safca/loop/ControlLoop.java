package io.safca.loop;

import io.safca.jmx.AgentComponents;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.probe.host.GcPauses;
import io.safca.probe.host.Heartbeat;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.thread.AgentThreads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;

/**
 * The one thread that runs every pool's {@link Cycle}, each when it is due. An idle pool is not looked at until it
 * signals, so idle pools cost no time; a slow sweep finds what cannot signal, such as a pool that has been collected.
 *
 * <p>Any allocation may fail, and no pool may be lost by it. So a pool that has signalled is at every moment among the
 * signals, the unstarted or the awake.
 */
public final class ControlLoop implements Runnable {
    private static final long SWEEP_EVERY = Nanos.SECOND;
    private static final long SWEEP_SLOWER_PER_POOL = Nanos.MILLI;

    /** With a full heap each attempt costs the application a collection. */
    private static final long RETRY_AFTER = 100 * Nanos.MILLI;

    /** That many of the idle pools keep all their state, so that an application with no more allocates nothing as one wakes. */
    static final int MOST_UNSHRUNK = 32;

    private final Pools pools;
    private final Cycle.Parts parts;
    private final AgentComponents agent;
    private final Logger log;
    private final Heartbeat heartbeat;
    private final GcPauses gcPauses = new GcPauses();
    private final Map<Pool, Cycle> cycles = new HashMap<>();
    private final Set<Cycle> awake = new LinkedHashSet<>();

    /** The idle pools that have not been shrunk, the longest idle first. */
    private final Set<Cycle> unshrunk = new LinkedHashSet<>();

    /** Pools that have been claimed and have no cycle yet, the earliest first. */
    private final ArrayList<Pool> unstarted = new ArrayList<>(16);

    private long startAt;
    private long sweepAt = SWEEP_EVERY;
    private boolean complained;

    public ControlLoop(Pools pools, Cycle.Parts parts, Logger log) {
        this.pools = pools;
        this.parts = parts;
        this.agent = parts.agent();
        this.log = log;
        this.heartbeat = agent.catalog().jvm().heartbeat();
    }

    @Override
    public void run() {
        ResourceLimits machine = new ResourceLimits(agent.budget());
        long due = sweepAt;
        heartbeat.roundEnded(Nanos.now(), due);
        for (; ; ) {
            try {
                Thread.interrupted(); // Some applications interrupt every thread; that would end all parking.
                await(due);
                takeSignals();
                if (!awake.isEmpty() || !unstarted.isEmpty()) {
                    machine.check(Nanos.now());
                }
                startCycles();
                sweep();
                due = Math.min(Math.min(sweepAt, runCycles()), unstarted.isEmpty() ? Nanos.NEVER : startAt);
                heartbeat.roundEnded(Nanos.now(), due);
            } catch (Throwable e) {
                complain(e);
                LockSupport.parkNanos(RETRY_AFTER);
            }
        }
    }

    /** The clock does not show a pause that is over before the wait is, so the collectors are asked too. */
    private void await(long due) {
        boolean working = !awake.isEmpty();
        long collected = working ? gcPauses.total() : 0;
        pools.signals().await(due - Nanos.now());
        if (working && gcPauses.total() - collected > Heartbeat.PAUSE) {
            heartbeat.paused(Nanos.now());
        }
        heartbeat.beat(Nanos.now());
    }

    private void takeSignals() {
        for (Pool pool = pools.signals().poll();
                pool != null;
                pool = pools.signals().poll()) {
            try {
                Cycle cycle = cycles.get(pool);
                if (cycle != null) {
                    wake(cycle);
                } else {
                    unstarted.ensureCapacity(unstarted.size() + 1); // A pool can be claimed only once.
                    if (pool.loopSignal().claim()) {
                        unstarted.add(pool);
                    }
                }
            } catch (Throwable e) {
                pool.signal();
                throw e;
            }
        }
    }

    /** A pool whose cycle cannot be made goes behind the others, and holds up none that has one. */
    private void startCycles() {
        while (!unstarted.isEmpty() && startAt <= Nanos.now()) {
            Pool pool = unstarted.remove(0);
            try {
                Cycle cycle = cycles.get(pool);
                if (cycle == null) {
                    cycle = new Cycle(pool, parts);
                    cycles.put(pool, cycle);
                }
                wake(cycle);
            } catch (Throwable e) {
                unstarted.add(pool);
                startAt = Nanos.now() + RETRY_AFTER;
                complain(e);
            }
        }
    }

    private void wake(Cycle cycle) {
        cycle.hurry();
        awake.add(cycle);
        unshrunk.remove(cycle);
    }

    /** Returns when the next one is due. */
    private long runCycles() {
        long next = Nanos.NEVER;
        for (Iterator<Cycle> each = awake.iterator(); each.hasNext(); ) {
            Cycle cycle = each.next();
            long now = Nanos.now();
            heartbeat.beat(now);
            if (cycle.due() <= now && !cycle.run(heartbeat.pausedAt())) {
                cycles.remove(cycle.pool());
                unstarted.remove(cycle.pool());
                each.remove();
            } else if (cycle.due() == Nanos.NEVER) {
                each.remove();
                fellIdle(cycle);
            } else {
                next = Math.min(next, cycle.due());
            }
        }
        return next;
    }

    private void fellIdle(Cycle cycle) {
        unshrunk.add(cycle);
        if (unshrunk.size() > MOST_UNSHRUNK) {
            Cycle longestIdle = unshrunk.iterator().next();
            unshrunk.remove(longestIdle);
            longestIdle.shrink();
        }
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
                AgentThreads.run(() ->
                        log.warn("A fault in the control loop, which carries on: {}", Text.plain(fault.toString())));
            }
        } catch (Throwable again) {
            complained = false;
        }
    }
}
