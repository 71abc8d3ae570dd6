package io.safca.bridge;

import org.jspecify.annotations.Nullable;

/** The calls that are woven into data sources and connections. It is installed as {@link Hooks} is. */
public abstract class JdbcHooks {
    @SuppressWarnings("NullAway.Init")
    private static JdbcHooks agent;

    protected JdbcHooks() {}

    protected static void install(JdbcHooks instance) {
        agent = instance;
    }

    /** As {@code getConnection} begins. It may wait. Unless the result is null, it goes to {@link #answered}. */
    public static @Nullable Object requested(Object source) {
        return agent.onRequest(source);
    }

    /** As that call ends, with no connection if it throws. */
    public static void answered(Object request, @Nullable Object connection) {
        agent.onAnswer(request, connection);
    }

    public static void closed(Object connection) {
        agent.onClose(connection);
    }

    protected abstract @Nullable Object onRequest(Object source);

    protected abstract void onAnswer(Object request, @Nullable Object connection);

    protected abstract void onClose(Object connection);
}
