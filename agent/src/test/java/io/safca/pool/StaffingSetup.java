package io.safca.pool;

import io.safca.model.Plan;
import io.safca.model.Plan.Trigger;
import io.safca.protocol.settings.Architecture;
import java.util.List;
import java.util.stream.Stream;

/** Every way of staffing a pool. A constant here is run through the whole contract and the stress test. */
enum StaffingSetup {
    HSHA(Plan.HSHA),
    DTC(Plan.of(Architecture.DTC)),
    VIRTUAL(Plan.of(Architecture.VIRTUAL)),
    LF(Plan.of(Architecture.LF)),
    LF_WITH_TWO_STUCK(Plan.leaderFollowers(2)),
    ELASTIC(Plan.of(Architecture.ELASTIC)),
    DTC_WHEN_FULL(new Plan(Architecture.DTC, Plan.UNLIMITED, new Trigger.QueueFull(TestPool.CAPACITY, 2))),
    ELASTIC_ON_BACKLOG(new Plan(Architecture.ELASTIC, Plan.UNLIMITED, new Trigger.Backlog(1))),
    ELASTIC_BELOW_SIZE(new Plan(Architecture.ELASTIC, -1, new Trigger.Always()));

    @SuppressWarnings("ImmutableEnumChecker") // A record of records.
    final Plan plan;

    StaffingSetup(Plan plan) {
        this.plan = plan;
    }

    /** Those that this JDK can run. */
    static List<StaffingSetup> available() {
        return Stream.of(values())
                .filter(setup -> setup != VIRTUAL || Runtime.version().feature() >= 21)
                .toList();
    }

    /** Whether borrowed threads come from the pool's factory. Virtual ones do not: they are daemons, and draw no budget. */
    boolean usesFactory() {
        return this != VIRTUAL;
    }

    /** How many tasks run at once in a saturated pool of this size. */
    int mostRunning(int size) {
        return size + Math.min(plan.extra(), TestPool.HEADROOM);
    }
}
