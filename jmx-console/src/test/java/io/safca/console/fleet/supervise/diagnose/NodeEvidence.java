package io.safca.console.fleet.supervise.diagnose;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.observe.PoolLoad;
import io.safca.console.fleet.supervise.observe.ProbeResult;
import io.safca.console.fleet.supervise.observe.ProbeResult.Result;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a round may see of a node whose tasks usually take 100 ms, by a probe that waits 1 s. */
@SuppressWarnings("ImmutableEnumChecker") // The fields are records of plain values.
public enum NodeEvidence {
    WELL(ok(), ok(), pool("HEALTHY", 2, 0, 20)),
    ONLY_PROBED(ok(), ok(), new PoolLoad("HEALTHY", 0, 0, 2, 1, false, false)),
    WELL_BUT_SUSPECTED(ok(), ok(), null),
    CURED_BY_ITS_AGENT(ok(), ok(), pool("FAULTY", 22, 0, 20)),
    OVERLOADED(late(), late(), pool("SATURATED", 20, 50, 200)),
    REJECTING(rejected(), rejected(), pool("SATURATED", 20, 50, 200)),
    REJECTING_BY_LUCK(ok(), rejected(), pool("SATURATED", 20, 50, 200)),
    REJECTING_WITH_NO_AGENT(rejected(), rejected(), null),
    NEARLY_SLOW(new ProbeResult(Result.OK, 950, "200"), late(), pool("SATURATED", 20, 50, 200)),
    COMPUTING(late(), late(), pool("CPU_BOUND", 20, 50, 20)),
    AGED(late(), late(), pool("HEALTHY", 10, 0, 5)),
    AGEING(new ProbeResult(Result.OK, 400, "200"), new ProbeResult(Result.OK, 500, "200"), pool("HEALTHY", 10, 0, 20)),
    FILLED_FROM_WITHIN(rejected(), rejected(), pool("SATURATED", 20, 50, 10).waitingWithin()),
    BEHIND_A_SLOWING_LAYER(
            new ProbeResult(Result.OK, 200, "200"), new ProbeResult(Result.OK, 900, "200"), pool("HEALTHY", 10, 0, 20)),
    WAITING_FOR_THE_DATABASE(ok(), late(), pool("HEALTHY", 15, 0, 5)),
    FILLED_BY_THE_DATABASE(rejected(), rejected(), pool("SATURATED", 20, 50, 10)),
    FAILING_FOR_THE_DATABASE(failed(), failed(), pool("SATURATED", 20, 50, 10)),
    THRASHING_THE_DATABASE(late(), late(), pool("DOWNSTREAM", 20, 50, 150)),
    STUCK(late(), late(), pool("FAULTY", 20, 50, 0)),
    DEADLOCKED(late(), late(), pool("FAULTY", 20, 50, 0).inDeadlock()),
    FAILING(failed(), failed(), pool("HEALTHY", 0, 0, 20)),
    PAUSED(late(), late(), null),
    CRASHED(refused(), refused(), null),
    DEAD(unreachable(), unreachable(), null);

    private final ProbeResult local;
    private final ProbeResult dependent;
    private final @Nullable PoolLoad pool;

    NodeEvidence(ProbeResult local, ProbeResult dependent, @Nullable PoolLoad pool) {
        this.local = local;
        this.dependent = dependent;
        this.pool = pool;
    }

    public Observation.Node of(String name) {
        return new Observation.Node(member(name), local, dependent, pool, pool == null);
    }

    public static Member member(String name) {
        return new Member(Member.at("http://127.0.0.1:1/jolokia").target(), Map.of("name", name), null);
    }

    public static ProbeResult ok() {
        return new ProbeResult(Result.OK, 100, "200");
    }

    public static ProbeResult late() {
        return new ProbeResult(Result.SLOW, 1000, "no answer");
    }

    public static ProbeResult rejected() {
        return new ProbeResult(Result.REJECTED, 1, "503");
    }

    public static ProbeResult failed() {
        return new ProbeResult(Result.FAILED, 1, "500");
    }

    public static ProbeResult refused() {
        return new ProbeResult(Result.REFUSED, 1, "no connection");
    }

    public static ProbeResult unreachable() {
        return new ProbeResult(Result.UNREACHABLE, 1, "no connection");
    }

    private static PoolLoad pool(String verdict, int busy, int queue, double throughput) {
        return new PoolLoad(verdict, busy, queue, throughput, 100, false, false);
    }
}
