package io.safca.protocol.mbean;

/** The attributes that every probe has, a pool's included. */
public interface Measurements {
    @Description("Tasks handed to the pool, rejected ones too.")
    long getSubmitted();

    @Description("Tasks that have ended, normally or not.")
    long getCompleted();

    @Description("Tasks given to the rejection handler.")
    long getRejected();

    @Description("Worker threads started so far, residents and borrowed ones.")
    long getThreadsCreated();

    @Description("Tasks waiting for a worker.")
    int getQueueLength();

    @Description("Worker threads, residents and borrowed ones.")
    int getThreads();

    @Description("Workers that are running a task.")
    int getBusyThreads();

    @Description("Workers that the agent has lent.")
    int getBorrowedThreads();

    @Description("Workers that are taken to be stuck.")
    int getStuckThreads();

    @Description("Tasks submitted a second, over the last interval.")
    double getArrivalRate();

    @Description("Tasks completed a second, over the last interval.")
    double getThroughput();

    @Description("Mean time in the queue, of the tasks that ended in the last 15 to 30 s.")
    double getWaitMeanMillis();

    @Description("Median time in the queue, of the tasks that ended in the last 15 to 30 s.")
    double getWaitP50Millis();

    @Description("99th percentile of the time in the queue, of the tasks that ended in the last 15 to 30 s.")
    double getWaitP99Millis();

    @Description("Longest time in the queue, of the tasks that ended in the last 15 to 30 s.")
    double getWaitMaxMillis();

    @Description("Mean run time, of the tasks that ended in the last 15 to 30 s.")
    double getRunMeanMillis();

    @Description("Standard deviation of the run time, of the tasks that ended in the last 15 to 30 s.")
    double getRunDeviationMillis();

    @Description("Median run time, of the tasks that ended in the last 15 to 30 s.")
    double getRunP50Millis();

    @Description("99th percentile of the run time, of the tasks that ended in the last 15 to 30 s.")
    double getRunP99Millis();

    @Description("Longest run time, of the tasks that ended in the last 15 to 30 s.")
    double getRunMaxMillis();

    @Description("Mean time from arrival to end, of the tasks that ended in the last 15 to 30 s.")
    double getResponseMeanMillis();

    @Description("Median time from arrival to end, of the tasks that ended in the last 15 to 30 s.")
    double getResponseP50Millis();

    @Description("99th percentile of the time from arrival to end, of the tasks that ended in the last 15 to 30 s.")
    double getResponseP99Millis();

    @Description("Longest time from arrival to end, of the tasks that ended in the last 15 to 30 s.")
    double getResponseMaxMillis();
}
