package io.safca.protocol.mbean;

import io.safca.protocol.state.Standing;
import java.util.List;

/** {@code safca:type=Fleet}. */
@Description(
        "This JVM's part in a fleet: its settings, changes and shares. Peers and the `safca fleet` commands call it.")
public interface FleetMXBean {
    @Description("The latest changes of the whole fleet, oldest first, with how far each has come here.")
    List<ChangeData> getChanges();

    @Description("The leases in force.")
    List<String> getLeases();

    @Description("Which peer it has joined, which of the fleet's settings it has, and where it differs from them.")
    Standing getStanding();

    @Description("The pools whose every running task is in or behind a deadlock.")
    List<String> getDeadlockedPools();

    @Description("Checks a script, and keeps other operators' changes out until it is committed, aborted or expires.")
    StepData prepare(
            @Description("The same on every node") String id,
            @Description("GLOB:key=value, separated by semicolons") String script,
            @Description("How long its pins last; 0 for no expiry") long pinSeconds,
            @Description("How many nodes take part") long nodes,
            @Description("Whether this node is changed ahead of the others") boolean canary,
            @Description("When it expires, unless it is prepared again") long holdMillis,
            @Description("Your name") String who,
            @Description("Your reason") String why);

    @Description("Puts a prepared change in force.")
    StepData commit(@Description("As it was prepared") String id);

    @Description("Makes a committed change final, once every node has committed it.")
    StepData settle(@Description("As it was prepared") String id);

    @Description("Drops a prepared change, or takes back a committed one.")
    StepData abort(@Description("As it was prepared") String id, @Description("Your reason") String why);

    @Description("Replaces the leases of one budget, and says what its pools need.")
    List<ClaimData> lease(
            @Description("The budget: a domain, or a glob of pools") String target,
            @Description("Who hands it out") String holder,
            @Description("POOL=THREADS, separated by semicolons") String threads,
            @Description("The pool that may explore under tcc; empty for none") String turnOf,
            @Description("The number of that turn") long turn,
            @Description("How long the leases last; 0 ends them") long millis);

    @Description("Puts the fleet's settings in force, unless it has later ones. To repeat it changes nothing.")
    Standing follow(@Description("As JSON, from a peer") String settings);

    @Description("Checks a script as a further revision of the fleet's settings. It changes nothing.")
    RehearsalData rehearse(
            @Description("GLOB:key=value, separated by semicolons") String script,
            @Description("How long its pins last; 0 for no expiry") long pinSeconds);

    @Description("Replaces its shares of the peers' budgets, unless it has later ones. They do not expire.")
    void share(@Description("As JSON, from a peer") String shares);

    @Description("Says which share of one of the peers' budgets it has, and what its pools need.")
    ClaimsData claims(@Description("The budget: a domain, or a glob of pools") String target);

    /** What a script would do, to which pools, and those of its targets that match no pool here. */
    record RehearsalData(List<String> lines, List<String> pools, List<String> unmatched) {}

    /** The serial of the share that it has, or 0 for none, and what its pools make of the budget. */
    record ClaimsData(long serial, List<ClaimData> pools) {}

    /**
     * A change of the whole fleet, as open data.
     *
     * @param phase PREPARED, COMMITTED, SETTLED or ABORTED
     * @param script empty once it has ended
     */
    record ChangeData(
            String id, String phase, String script, String who, long nodes, boolean canary, long holdMillis) {}

    /** The phase after a step, a line for each thing that it did or would do, and the pools concerned. */
    record StepData(String phase, List<String> lines, List<String> pools) {}

    /**
     * What one pool makes of its budget.
     *
     * @param least the fewest threads that a lease can hold it to
     * @param watchedBecause why no lease can limit it; empty if one can
     */
    record ClaimData(
            String pool,
            int least,
            int ceiling,
            int busy,
            int queued,
            long completed,
            long rejected,
            boolean wantsTurn,
            long turnUsed,
            String watchedBecause) {}
}
