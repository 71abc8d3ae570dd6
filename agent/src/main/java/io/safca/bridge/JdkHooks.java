package io.safca.bridge;

/**
 * The calls that are woven into the JDK's sockets, its HTTP client and {@link Throwable}. It is installed as {@link Hooks} is. These run on
 * every thread of the JVM, so each catches everything here, before the agent's class loader is involved.
 */
public abstract class JdkHooks {
    protected static final int ACCEPTS = 0;
    protected static final int SELECTED = 1;
    protected static final int RECEIVED = 2;
    protected static final int SENDS_DATAGRAM = 3;
    protected static final int SENDS = 4;
    protected static final int EXCEPTION = 5;
    protected static final int AWAITS = 6;
    protected static final int SENDS_HTTP = 7;

    @SuppressWarnings("NullAway.Init")
    private static JdkHooks agent;

    protected JdkHooks() {}

    protected static void install(JdkHooks instance) {
        agent = instance;
    }

    public static void accepts(Object serverSocket) {
        report(ACCEPTS, serverSocket);
    }

    public static void selected(Object key) {
        report(SELECTED, key);
    }

    public static void received(Object datagramSocket) {
        report(RECEIVED, datagramSocket);
    }

    public static void sendsDatagram(Object datagramSocket) {
        report(SENDS_DATAGRAM, datagramSocket);
    }

    public static void sends(Object socket) {
        report(SENDS, socket);
    }

    /** As a read or a connect begins. */
    public static void awaits(Object socket) {
        report(AWAITS, socket);
    }

    public static void sendsHttp(Object request, Object client) {
        report(SENDS_HTTP, request);
    }

    /** At the end of a constructor. Class loading and reflection throw as a matter of course, the agent's own included. */
    public static void exceptionMade(Object exception) {
        if (!(exception instanceof ReflectiveOperationException || exception instanceof LinkageError)) {
            report(EXCEPTION, exception);
        }
    }

    private static void report(int event, Object subject) {
        try {
            agent.on(event, subject);
        } catch (Throwable e) {
            // One event goes unseen.
        }
    }

    protected abstract void on(int event, Object subject);
}
