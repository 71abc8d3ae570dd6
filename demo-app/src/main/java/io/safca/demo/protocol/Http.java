package io.safca.demo.protocol;

/** The names in the server's HTTP interface. */
public final class Http {
    /** GET: lists the other paths, without using the pool. */
    public static final String INDEX = "/";

    /** GET: one request for the pool. 200 if it is served, 503 if the pool rejects it, 500 if its query fails. */
    public static final String ORDER = "/order";

    /** GET: like an order, on the same pool, but it needs no database. */
    public static final String LOCAL = "/local";

    /** POST: injects a deadlock. */
    public static final String DEADLOCK = "/deadlock";

    /** POST: injects a deadlock that catches every later request. */
    public static final String LASTING_DEADLOCK = "/deadlock/lasting";

    /** POST: makes the server ever slower. */
    public static final String AGEING = "/ageing";

    /** The response header with the id of the thread that served an order. */
    public static final String THREAD_HEADER = "Served-By-Thread";

    private Http() {}
}
