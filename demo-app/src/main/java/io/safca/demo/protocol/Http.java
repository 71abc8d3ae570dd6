package io.safca.demo.protocol;

/** The names in the server's HTTP interface. */
public final class Http {
    /** GET: lists the other paths, without using the pool. */
    public static final String INDEX = "/";

    /** GET: one request for the pool. 200 if it is served, 503 if the pool rejects it. */
    public static final String ORDER = "/order";

    /** POST: injects a deadlock. */
    public static final String DEADLOCK = "/deadlock";

    /** The response header with the id of the thread that served an order. */
    public static final String THREAD_HEADER = "Served-By-Thread";

    private Http() {}
}
