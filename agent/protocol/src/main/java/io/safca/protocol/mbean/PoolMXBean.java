package io.safca.protocol.mbean;

import java.util.List;

/** {@code safca:type=Pool,name=NAME}. */
@Description("One of the application's thread pools.")
public interface PoolMXBean extends Measurements {
    @Description("How the pool is staffed now. Writing one of Architectures pins the pool until resume.")
    String getArchitecture();

    void setArchitecture(String architecture);

    @Description("The architectures that this pool supports.")
    List<String> getArchitectures();

    @Description("auto, safca-q, safca-a, safca-b, safca-r, tcc, manual, or one from policy-jar.")
    String getPolicy();

    void setPolicy(String policy);

    @Description("The most threads in the pool, residents and borrowed ones.")
    int getCeiling();

    void setCeiling(int threads);

    @Description("manage, observe or off, for this pool. The agent's mode still limits it.")
    String getMode();

    void setMode(String mode);

    @Description(
            "IDLE, HEALTHY, SATURATED, CPU_BOUND, DOWNSTREAM or FAULTY; UNKNOWN while the control loop is stalled.")
    String getVerdict();

    @Description("Where the workers of its open incident are, and what they wait for; empty if it has none.")
    String getCause();

    @Description(
            "DEADLOCK, OWN_TASK, LOCK, HOST, STATEMENT, CONNECTION_POOL, CPU or OTHER; empty if there is no Cause.")
    String getCauseKind();

    @Description("How many incidents the pool has had, with an open one.")
    long getIncidents();

    @Description("REQUEST, ORDINARY, GUARDED, SERIAL or NOT_LENDABLE.")
    String getKind();

    @Description("Why the pool is of that kind.")
    String getKindReason();

    @Description("Whether the agent may lend the pool threads now.")
    boolean isManaged();

    @Description("Whether an operator's choice of architecture is in force.")
    boolean isPinned();

    @Description("When the pin expires; 0 if there is none, or it has no expiry.")
    long getPinSecondsLeft();

    @Description(
            "The most threads that the application's own settings allow, and the standing loan. Writing it sets that loan.")
    int getSize();

    void setSize(int threads);

    @Description("The threads that the pool may borrow whatever its policy finds.")
    int getStandingLoan();

    @Description(
            "The most threads that a policy may give the pool, since its tasks failed with more; 0 for no such limit.")
    int getLearnedLimit();

    @Description("How long callers wait for an answer, such as 1s; or none.")
    String getDeadline();

    void setDeadline(String deadline);

    @Description("serve or refuse: what becomes of a request that can no longer meet the deadline.")
    String getLate();

    void setLate(String late);

    @Description("The most tasks that its queue holds: 0 for a hand-off, 2147483647 for no bound.")
    int getQueueCapacity();

    @Description("The domains that the pool is in, the one whose settings win last.")
    List<String> getDomains();

    @Description("How often the router has left HSHA by itself, as a task arrived.")
    long getFlips();

    @Description("safca-q: the queue length that counts as full; 0 is the queue's capacity, or 25 if it has none.")
    int getQueueFull();

    void setQueueFull(int value);

    @Description("safca-q: the queue length below which it returns to HSHA; 0 is 40% of full.")
    int getQueueLow();

    void setQueueLow(int value);

    @Description("safca-a and safca-b: the rise in the arrival rate that marks a burst, in percent.")
    double getRateRise();

    void setRateRise(double value);

    @Description("safca-a and safca-b: the rise in the response time that confirms a burst, in percent.")
    double getResponseRise();

    void setResponseRise(double value);

    @Description("tcc: the threads added in one step, in percent.")
    double getTccAdd();

    void setTccAdd(double value);

    @Description("tcc: the rise in throughput that justifies a step, in percent.")
    double getTccGain();

    void setTccGain(double value);

    @Description("tcc: the threads cut as a cycle begins, in percent.")
    double getTccCut();

    void setTccCut(double value);

    @Description("tcc: the threads removed in one step, in percent.")
    double getTccRemove();

    void setTccRemove(double value);

    @Description("Pins an architecture. The policy leaves the pool alone until resume or the pin's expiry.")
    String switchTo(
            @Description("One of Architectures, such as DTC") String architecture,
            @Description("How long the pin lasts; 0 for no expiry") long seconds);

    @Description("Removes the pin, so that the policy decides again.")
    String resume();

    @Description("Forgets the learned limit, as after a partner has raised its own.")
    String liftLimit();

    @Description("Says what state the pool is in, where its workers are, and what the agent did and why.")
    String explain();
}
