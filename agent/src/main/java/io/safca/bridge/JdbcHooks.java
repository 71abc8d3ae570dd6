package io.safca.bridge;

import org.jspecify.annotations.Nullable;

/** The calls that are woven into data sources, connections and statements. It is installed as {@link Hooks} is. */
public abstract class JdbcHooks {
    @SuppressWarnings("NullAway.Init")
    private static JdbcHooks agent;

    protected JdbcHooks() {}

    protected static void install(JdbcHooks instance) {
        agent = instance;
    }

    /** As {@code getConnection} begins. It may wait. The result goes to {@link #answered}. */
    public static @Nullable Object requested(Object source) {
        return agent.onRequest(source);
    }

    /** As that call ends, with no connection if it throws. */
    public static void answered(Object source, @Nullable Object request, @Nullable Object connection) {
        agent.onAnswer(source, request, connection);
    }

    public static void closed(Object connection) {
        agent.onClose(connection);
    }

    public static void prepared(Object statement, String sql) {
        agent.onPrepare(statement, sql);
    }

    /** As a statement begins to run, with no text if it is a prepared one. The result goes to {@link #executed}. */
    public static @Nullable String executes(Object statement, @Nullable String sql) {
        return agent.onExecute(statement, sql);
    }

    public static void executed(@Nullable String outer) {
        agent.onExecuted(outer);
    }

    protected abstract void onPrepare(Object statement, String sql);

    protected abstract @Nullable String onExecute(Object statement, @Nullable String sql);

    protected abstract void onExecuted(@Nullable String outer);

    protected abstract @Nullable Object onRequest(Object source);

    protected abstract void onAnswer(Object source, @Nullable Object request, @Nullable Object connection);

    protected abstract void onClose(Object connection);
}
