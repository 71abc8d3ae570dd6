package io.safca.jmx;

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

    @Description("Applies a script whole or not at all, and says what it did.")
    String reconfigure(@Description("GLOB:key=value, separated by semicolons") String script);

    @Description("The events after a given one, oldest first. The latest 1000 are kept.")
    List<EventData> eventsSince(@Description("The last sequence number seen; 0 for all") long sequence);

    /**
     * An event as open data.
     *
     * @param time milliseconds since the epoch
     */
    record EventData(
            long sequence, long time, String pool, String who, String subject, String from, String to, String reason) {}
}
