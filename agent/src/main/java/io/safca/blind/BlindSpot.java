package io.safca.blind;

import io.safca.protocol.Text;

/**
 * Something that the agent cannot manage. Every text says what it is, what is and is not done for it, and what an operator can do.
 *
 * @param subject the software, class or pool that it is about
 */
public record BlindSpot(String subject, Extent extent, String text) {
    private static final String OTHER_VERSION =
            " Use a version that docs/reference/servers.md lists, or a newer agent.";

    /** How much is missed. The text of a greater extent covers the lesser ones. */
    public enum Extent {
        /** Something beside the pool. */
        DETAIL,
        /** Requests run on threads that are not known. */
        THREADS,
        /** An executor, and all that it runs. */
        EXECUTOR
    }

    public BlindSpot {
        text = Text.plain(text);
    }

    public static BlindSpot unknownExecutor(Software software, String className) {
        return new BlindSpot(
                software.name(),
                Extent.EXECUTOR,
                software + " is not managed: the agent does not know this version of its thread pool, " + className
                        + ". That runs as it would without the agent, with no figures, endpoints or borrowed threads."
                        + OTHER_VERSION);
    }

    /** For an executor of a known kind, whose own queue or subclass has thrown. */
    public static BlindSpot unreadableExecutor(String site, Throwable cause) {
        return new BlindSpot(
                site,
                Extent.DETAIL,
                "The executor " + site + " is not managed: it threw "
                        + cause.getClass().getSimpleName()
                        + " when the agent read its size and its queue. It runs as it would without the agent. To have it measured, give it one of the JDK's own queues.");
    }

    public static BlindSpot unknownHook(Software server) {
        return new BlindSpot(
                server.name(),
                Extent.DETAIL,
                server
                        + " is not managed in full: the agent does not know how this version handles a request. Its pool is still measured, "
                        + "but endpoints, failed answers and late=refuse may be missing." + OTHER_VERSION);
    }

    public static BlindSpot unknownThreads(Software server, String thread) {
        return new BlindSpot(
                server.name(),
                Extent.THREADS,
                server + " is not managed: it runs requests on threads such as " + thread
                        + ", which belong to no pool that the agent knows. They are not measured, limited or lent threads. "
                        + "To change that, give the server its usual thread pool, or a ThreadPoolExecutor.");
    }

    /** {@code threads} is a clause that says how it runs requests. */
    public static BlindSpot unknownServer(Software server, String threads) {
        return new BlindSpot(
                server.name(),
                Extent.THREADS,
                server + " is not managed: " + threads + ". Its requests are not measured, limited or lent threads. "
                        + "Executors to which they pass blocking work are still watched: find them with safca pools, and name them in include to have them managed.");
    }

    /** The reason is a clause, and the remedy a sentence. */
    public static BlindSpot watchedPool(Software server, String pool, String reason, String remedy) {
        return new BlindSpot(
                pool,
                Extent.DETAIL,
                server + " is not managed: its request pool " + pool + " is measured, but is lent no thread, because "
                        + reason + ". " + remedy);
    }

    public static BlindSpot unknownJdbcClass(String className) {
        return new BlindSpot(
                className,
                Extent.DETAIL,
                "The JDBC class " + className
                        + " is not managed: the agent cannot put its hooks there. It works as before, but incidents "
                        + "do not name its statements, and a loan may put more callers at it than the pool's size. To rule that out, set ceiling=1x for the pools that use it.");
    }

    /** The loss is a clause. */
    public static BlindSpot inJdk(String className, String loss) {
        return new BlindSpot(
                className,
                Extent.DETAIL,
                "JDK " + Runtime.version().feature()
                        + " is not managed in full: the agent does not know this version of " + className + ", so "
                        + loss + ". The application runs as before. Use JDK 17, 21 or 25, or a newer agent.");
    }
}
