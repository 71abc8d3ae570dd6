package io.safca.protocol.mbean;

import java.util.List;
import java.util.Map;

/** {@code safca:type=Probe,name=ID}. */
@Description("A probe, basic or composite. Its measurements are those of the pools below it, each counted once.")
public interface ProbeMXBean extends Measurements {
    @Description("JVM, DOMAIN, POOL, ARCHITECTURE, RESOURCE, MBEAN or COMPOSITE.")
    String getLevel();

    @Description("STARTED, PAUSED, INITIALISED, STOPPED or TERMINATED; or MISSING, if what it reads is not there.")
    String getState();

    @Description("Why it has no values, or lacks a child; empty if nothing is amiss.")
    String getProblem();

    @Description("The ids of the probes that this one reads. A pool's id is its name.")
    List<String> getChildren();

    @Description("The ids of the probes that read this one.")
    List<String> getParents();

    @Description("What its aggregator and its filter give, by name.")
    Map<String, Double> getValues();

    @Description("The only one of Values, or the chief one of a resource or a state; NaN if there is no such.")
    double getValue();

    @Description("merge, each, mean, max, sum, last-state or path-state. Only a declared probe's can be written.")
    String getAggregator();

    void setAggregator(String aggregator);

    @Description("The one parameter that it passes on, or all. Only a declared probe's can be written.")
    String getFilter();

    void setFilter(String filter);

    @Description(
            "When it renews its values: live, a period such as 5s, or 100 events. Only a declared probe's can be written.")
    String getSchedule();

    void setSchedule(String schedule);

    @Description("How often its schedule has renewed its values.")
    long getRenewals();

    @Description("Adds a child to a declared probe, or a member to a domain.")
    String addChild(@Description("A probe's id, or a glob of pools") String child);

    @Description("Takes a child from a declared probe, or a member from a domain.")
    String removeChild(@Description("As it was added") String child);

    @Description(
            "Makes the stopped or terminated probes from here down ready to start. Like every command, it returns at once.")
    void init();

    @Description("Starts the initialised or stopped probes from here down.")
    void start();

    @Description("Holds the figures of the probes from here down. The agent goes on managing their pools.")
    void pause();

    @Description("Lets the paused probes from here down show live figures again.")
    void resume();

    @Description("Stops the probes from here down: they keep their counts, and show nothing else.")
    void stop();

    @Description("Stops the probes from here down, so that only init revives them.")
    void terminate();
}
