package io.safca.call;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one thread, which alone writes here. A reader checks what it finds against the thread's stack. Nothing here keeps an
 * object or a class of the application's, and a statement's text goes when the connection is closed or the task is over.
 */
public final class OutboundCalls {
    /** Enough for a few statements through a few layers of wrappers. */
    private static final int PREPARED = 16;

    private static final int LONGEST_SQL = 2000;

    /** The task that the fields about JDBC and HTTP belong to. */
    private volatile long task;

    private volatile @Nullable WeakReference<Object> socket;
    private volatile @Nullable String httpHost;
    private volatile int httpPort;
    private volatile boolean severalHttpHosts;
    private boolean sentHttp;

    /** Empty for one that was prepared out of sight. */
    private volatile @Nullable String statement;

    private volatile @Nullable String awaitedSource;
    private volatile boolean holdsConnection;
    private int openRequests;

    /** The latest prepared statements, by their identity hashes. */
    private int[] preparedHashes = {};

    private @Nullable String[] preparedSql = {};
    private int prepared;

    /** The thread makes a call in that task, which may be a new one. */
    public OutboundCalls in(long currentTask) {
        if (task != currentTask) {
            closed();
            sentHttp = false;
            task = currentTask;
        }
        return this;
    }

    /** A blocking socket. It is held weakly, so that one which the application drops is still closed by the collector. */
    public void uses(Object blockingSocket) {
        WeakReference<Object> last = socket;
        if (last == null || !last.refersTo(blockingSocket)) {
            socket = new WeakReference<>(blockingSocket);
        }
    }

    /** The JDK's HTTP client does its I/O on other threads. */
    public void sendsHttp(@Nullable String host, int port) {
        boolean same = port == httpPort && Objects.equals(host, httpHost);
        severalHttpHosts = sentHttp && (severalHttpHosts || !same);
        sentHttp = true;
        httpPort = port;
        httpHost = host;
    }

    /** Wrappers call one another, and the innermost is the connection pool. */
    public void requestsConnection(Class<?> source) {
        openRequests++;
        awaitedSource = source.getName();
    }

    public void connectionAnswered(boolean got) {
        if (openRequests > 0 && --openRequests == 0) {
            awaitedSource = null;
            holdsConnection = holdsConnection || got;
        }
    }

    public void closed() {
        holdsConnection = false;
        Arrays.fill(preparedSql, null);
    }

    public void prepared(Object preparedStatement, String sql) {
        if (preparedSql.length == 0) {
            preparedHashes = new int[PREPARED];
            preparedSql = new String[PREPARED];
        }
        int hash = System.identityHashCode(preparedStatement);
        if (preparedHashes[prepared] != hash) {
            prepared = (prepared + 1) % PREPARED;
        }
        preparedHashes[prepared] = hash;
        preparedSql[prepared] = sql.length() > LONGEST_SQL ? sql.substring(0, LONGEST_SQL) : sql;
    }

    /** Returns what to give to {@link #executed}. {@code sql} is null for a prepared statement. */
    public @Nullable String executes(Object anyStatement, @Nullable String sql) {
        String outer = statement;
        String text = sql != null ? sql : sqlOf(anyStatement);
        statement = text != null ? text : outer != null ? outer : "";
        return outer;
    }

    public void executed(@Nullable String outer) {
        statement = outer;
    }

    private @Nullable String sqlOf(Object preparedStatement) {
        int hash = System.identityHashCode(preparedStatement);
        for (int i = 0; i < preparedSql.length; i++) {
            if (preparedHashes[i] == hash && preparedSql[i] != null) {
                return preparedSql[i];
            }
        }
        return null;
    }

    /** For any thread. */
    public Calls read(long currentTask) {
        WeakReference<Object> last = socket;
        String host = httpHost;
        String sql = statement;
        return new Calls(
                last == null ? null : last.get(),
                host == null ? null : host + ":" + httpPort,
                sentOnlyThere(currentTask),
                sql == null || sql.length() <= LONGEST_SQL ? sql : sql.substring(0, LONGEST_SQL),
                awaitedSource,
                holdsConnection && task == currentTask);
    }

    private boolean sentOnlyThere(long currentTask) {
        return task == currentTask && !severalHttpHosts;
    }

    /**
     * A thread's calls at one moment.
     *
     * @param socket the last blocking one that it used
     * @param httpAuthority the host and port of its last request through the JDK's HTTP client
     * @param onlyAuthority whether its task has sent such requests nowhere else
     * @param statement the one that it is executing, with its literals
     * @param awaitedSource the class of the data source that it is asking for a connection
     */
    public record Calls(
            @Nullable Object socket,
            @Nullable String httpAuthority,
            boolean onlyAuthority,
            @Nullable String statement,
            @Nullable String awaitedSource,
            boolean holdsConnection) {
        public static final Calls NONE = new Calls(null, null, false, null, null, false);

        /** What has held until a later reading; null if the thread has moved into or out of a statement or a data source. */
        public @Nullable Calls throughout(Calls later) {
            if (!Objects.equals(statement, later.statement) || !Objects.equals(awaitedSource, later.awaitedSource)) {
                return null;
            }
            return new Calls(
                    socket == later.socket ? socket : null,
                    Objects.equals(httpAuthority, later.httpAuthority) ? httpAuthority : null,
                    onlyAuthority && later.onlyAuthority,
                    statement,
                    awaitedSource,
                    holdsConnection && later.holdsConnection);
        }
    }
}
