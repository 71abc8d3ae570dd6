package io.safca.protocol.mbean;

/** {@code safca:type=Endpoint,name=ID}. */
@Description("One class of request of a server's pool.")
public interface EndpointMXBean {
    @Description("The name of its pool.")
    String getPool();

    @Description("Its method and its path, with ids folded.")
    String getRoute();

    @Description("NORMAL, SLOW or STALLED.")
    String getState();

    @Description("Requests a second, over the last second.")
    double getRate();

    @Description("Requests that have reached the hook.")
    long getRequests();

    @Description("Requests that the application answered with 5xx, 408, 409, 423 or 429.")
    long getFailures();

    @Description("Requests that could no longer meet the deadline, served or refused.")
    long getLate();

    @Description("Late requests that the agent answered with 503.")
    long getRefused();

    @Description("Requests that are in the application.")
    int getRunning();

    @Description("Requests that wait at the hook.")
    int getHeld();

    @Description(
            "How many requests may run at once; 0 for no limit. Writing it fixes the limit, and 0 leaves it to the agent again.")
    int getLimit();

    void setLimit(int requests);

    @Description("Whether an operator or a rule has fixed the limit.")
    boolean isLimitFixed();

    @Description("How long a request usually runs; 0 until that is known.")
    double getCalmRunMillis();

    @Description("The median time from arrival to end, over the last 15 to 30 s.")
    double getResponseP50Millis();

    @Description("The 99th percentile of that.")
    double getResponseP99Millis();
}
