package io.safca.bridge;

import org.jspecify.annotations.Nullable;

/** The calls that are woven into servers, around the application's handling of a request. It is installed as {@link Hooks} is. */
public abstract class ServerHooks {
    @SuppressWarnings("NullAway.Init")
    private static ServerHooks agent;

    protected ServerHooks() {}

    protected static void install(ServerHooks instance) {
        agent = instance;
    }

    /** On a thread of the server's own executor, before any of the application's code. */
    public static void begins(String server) {
        agent.onBegin(server);
    }

    /**
     * As the same thread comes back from the application.
     *
     * @param status the response's, or 0 or less if it has none
     * @param committed whether the status has been sent
     */
    public static void ends(int status, boolean committed, @Nullable Throwable thrown) {
        agent.onEnd(status, committed, thrown != null);
    }

    protected abstract void onBegin(String server);

    protected abstract void onEnd(int status, boolean committed, boolean threw);
}
