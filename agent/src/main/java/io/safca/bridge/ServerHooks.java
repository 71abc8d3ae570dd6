package io.safca.bridge;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The calls that are woven into servers, around the application's handling of a request. It is installed as {@link Hooks} is. */
public abstract class ServerHooks {
    /** The status and the value of {@code Retry-After}, in seconds, for a refused request. */
    public static final int REFUSED = 503;

    public static final String RETRY_AFTER = "1";

    /** What a refused remote call is told. */
    public static final String LATE = "The server is overloaded, and could not have answered in time";

    @SuppressWarnings("NullAway.Init")
    private static ServerHooks agent;

    protected ServerHooks() {}

    protected static void install(ServerHooks instance) {
        agent = instance;
    }

    /**
     * On a thread of the server's own executor, before any of the application's code. It may wait. {@link #ends} must follow.
     *
     * @param path as the client sent it; null for a request that has been in the application before
     * @param holdable false where the thread must not wait, and the request must not be refused
     * @return what the other calls take for the request
     */
    public static @Nullable Object begins(
            String server, @Nullable String method, @Nullable String path, boolean holdable) {
        return agent.onBegin(server, method, path, holdable);
    }

    /**
     * As {@link #begins}, for a remote call.
     *
     * @param name as {@code service/method}; null for a part of a call that is no request of its own, such as a stream's message
     */
    public static @Nullable Object callBegins(String server, @Nullable String name, boolean holdable) {
        return agent.onCallBegin(server, name, holdable);
    }

    /** Gives the current thread's remote call a status, as in HTTP. It replaces the one that {@link #ends} reports, unless that is a failure. */
    public static void answers(int status) {
        agent.onAnswer(status);
    }

    /**
     * Whether a request with that {@code Upgrade} header may leave HTTP. The JDK's client offers {@code h2c}, and Apache's offers TLS, with
     * ordinary requests.
     */
    public static boolean isUpgrade(@Nullable String header) {
        return header != null
                && !header.isEmpty()
                && !header.equalsIgnoreCase("h2c")
                && !header.regionMatches(/* ignoreCase= */ true, 0, "TLS/", 0, 4);
    }

    /** If so, the caller answers 503, and keeps the request from the application. */
    public static boolean isRefused(@Nullable Object request) {
        return agent.refuses(request);
    }

    /**
     * As the same thread comes back from the application.
     *
     * @param status the response's, or 0 or less if it has none
     * @param committed whether the status has been sent
     */
    public static void ends(@Nullable Object request, int status, boolean committed, @Nullable Throwable thrown) {
        agent.onEnd(request, status, committed, thrown != null);
    }

    /**
     * Stands in for a static field of that class of a server's, which advice cannot add. It lives as long as the class, and so keeps no
     * class loader.
     */
    public static AtomicReference<@Nullable Object> staticOf(Class<?> type) {
        return agent.onStaticOf(type);
    }

    protected abstract @Nullable Object onBegin(
            String server, @Nullable String method, @Nullable String path, boolean holdable);

    /** Takes what an advice has thrown, which the server must never see. */
    public static void adviceFailed(Throwable failure) {
        try {
            if (failure instanceof LinkageError linkage) {
                agent.onLinkageError(linkage);
            }
        } catch (Throwable again) {
            // The next request tries again.
        }
    }

    protected abstract void onLinkageError(LinkageError failure);

    protected abstract @Nullable Object onCallBegin(String server, @Nullable String name, boolean holdable);

    protected abstract void onAnswer(int status);

    protected abstract boolean refuses(@Nullable Object request);

    protected abstract void onEnd(@Nullable Object request, int status, boolean committed, boolean threw);

    protected abstract AtomicReference<@Nullable Object> onStaticOf(Class<?> type);
}
