package io.safca.loop;

import io.safca.model.Assessment;
import io.safca.model.Decision;
import io.safca.model.Event;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.pool.IdlePools;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import java.util.List;

/** What the loop hands to the parts that report on a pool, and what they then log. */
abstract class ReportFixture {
    final EventLog events = new EventLog();

    static Sample sample(long oldestWait) {
        return new Sample(
                1,
                1,
                false,
                Counts.NONE,
                new Sample.Workers(IdlePools.SIZE, 8 * IdlePools.SIZE, IdlePools.SIZE, 0),
                new Sample.Queue(oldestWait > 0 ? 1 : 0, 10, oldestWait),
                List.of(),
                List.of(),
                Sample.Cpu.UNKNOWN);
    }

    static Planner.Advice advice(Decision decision) {
        return new Planner.Advice(
                decision, "auto", new Assessment(Verdict.HEALTHY, "", 0, false), 0, Decision.quiet(Plan.HSHA));
    }

    List<String> logged() {
        return events.since(0).stream().map(Event::story).toList();
    }
}
