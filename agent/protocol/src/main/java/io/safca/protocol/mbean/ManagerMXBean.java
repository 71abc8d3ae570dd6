package io.safca.protocol.mbean;

import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Overview;
import java.util.List;

/** {@code safca:type=Manager}. */
@Description("The SAFCA agent. It sends a notification for every decision and change.")
public interface ManagerMXBean {
    @Description("manage, observe or off. This is the kill switch: anything but manage returns every loan.")
    String getMode();

    void setMode(String mode);

    @Description("The agent's version.")
    String getVersion();

    @Description("The most borrowed threads in the JVM.")
    int getBudget();

    @Description("Borrowed threads in the JVM.")
    int getBorrowedThreads();

    @Description("The sequence number of the latest event; 0 before the first.")
    long getLastSequence();

    @Description("What operators and rules have changed of the options and the file, the one that wins last.")
    List<String> getOverrides();

    @Description("The domains, declared probes, constraints and rules that are in force.")
    List<String> getDefinitions();

    @Description("Why the configuration file is not in force as it stands; empty if it is.")
    String getConfigProblem();

    @Description("The servers, versions and request pools that the agent has met and cannot manage, with what to do.")
    List<String> getBlindSpots();

    @Description("How long the control loop has been stalled, which makes every Verdict UNKNOWN; 0 while it runs.")
    double getLoopStalledSeconds();

    @Description("Applies a script whole or not at all, and says what it did.")
    String reconfigure(@Description("GLOB:key=value, separated by semicolons") String script);

    @Description("As reconfigure, with a name and a reason for the audit.")
    String commit(
            @Description("GLOB:key=value, separated by semicolons") String script,
            @Description("Your name") String who,
            @Description("Your reason") String why);

    @Description("Checks a script, and says what it would do. It changes nothing.")
    String dryRun(@Description("GLOB:key=value, separated by semicolons") String script);

    @Description("Takes back the latest change of an operator, other than to Mode. Call it again for the one before.")
    String undo();

    @Description("Drops all the Overrides, so that the options and the file alone count.")
    String reset();

    @Description("Adds or replaces domains, probes, constraints and rules, all or none.")
    String define(
            @Description("As in the file, such as rules: [{name: full, on: rejection, log: rejected}]") String yaml);

    @Description("Removes a definition, the file's too.")
    String remove(@Description("domain, probe, constraint or rule") String type, @Description("Its name") String name);

    @Description("Reads the configuration file now.")
    String reload();

    @Description("The id of the probe at a path; its MBean is safca:type=Probe,name=ID.")
    String findProbe(@Description("An id, or ids between slashes, such as jvm/checkout/orders/DTC") String path);

    @Description("The events after a given one, oldest first. The latest 1000 are kept.")
    List<EventData> eventsSince(@Description("The last sequence number seen; 0 for all") long sequence);

    @Description("The open incidents and the latest 100 that have ended, newest first.")
    List<Incident> incidents();

    @Description("The pools that have a history, at most 50, those with the most tasks first.")
    List<String> poolsWithHistory();

    @Description(
            "A pool's figures of the last day, oldest first, in at most about 620 points; none if it has no history.")
    List<HistoryPoint> history(
            @Description("The pool's name") String pool,
            @Description("Only points that end after this, in milliseconds since the epoch; 0 for all") long since);

    @Description("The worst probes, and the endpoints and incidents of one, for the dashboard. Its size is bounded.")
    Overview overview(
            @Description("A probe's id; empty for the worst pool") String chosen,
            @Description("Only probes whose ids contain this; empty for the tree") String search);

    @Description("All that a fleet needs of this node, as JSON: pools, histograms, CPU and memory. It changes nothing.")
    String snapshot();

    /**
     * An event as open data.
     *
     * @param time milliseconds since the epoch
     */
    record EventData(
            long sequence, long time, String pool, String who, String subject, String from, String to, String reason) {}
}
