package io.safca.incident;

import io.safca.protocol.Text;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import org.jspecify.annotations.Nullable;

/** The one change that would help most: mending a fault in the code, else a setting that would have spared the callers, else the cause. */
final class Remedy {
    private static final double LONG_WAIT_SECONDS = 1;

    private Remedy() {}

    static String of(Incident incident, Circumstances circumstances) {
        Wait cause = incident.waits().isEmpty() ? null : incident.waits().get(0);
        String remedy = cause == null ? null : ofFault(cause, incident);
        if (remedy == null
                && cause != null
                && circumstances.serialSchedule()
                && !cause.endpoint().isEmpty()) {
            return "give the job " + cause.endpoint()
                    + " a timeout or a scheduler of its own, since it holds up all others on this pool's one thread";
        }
        remedy = remedy != null ? remedy : ofSettings(incident, circumstances);
        if (remedy != null) {
            return remedy;
        }
        if (incident.verdict() == Verdict.CPU_BOUND) {
            return "give the JVM more cores, or make the work cheaper, since more threads would not help";
        }
        return cause == null
                ? "look at the load, since no worker was found at work"
                : ofCause(cause, incident.verdict());
    }

    static boolean anyAwaitConnections(Incident incident) {
        return incident.waits().stream().anyMatch(wait -> wait.kind() == Wait.Kind.CONNECTION_POOL);
    }

    private static @Nullable String ofFault(Wait cause, Incident incident) {
        return switch (cause.kind()) {
            case DEADLOCK ->
                "take these locks in one order everywhere, and restart, since nothing else frees the workers";
            case OWN_TASK -> "run the awaited tasks on another pool";
            case CONNECTION_POOL ->
                cause.holdsConnection()
                        ? "do not take a second connection while the first is held"
                        : incident.verdict() == Verdict.FAULTY ? ofCause(cause, Verdict.FAULTY) : null;
            case HOST, LOCK, OTHER ->
                cause.holdsConnection() && anyAwaitConnections(incident)
                        ? "give the connection back before that wait"
                        : null;
            case STATEMENT, CPU -> null;
        };
    }

    private static @Nullable String ofSettings(Incident incident, Circumstances circumstances) {
        Incident.Load load = incident.load();
        boolean suffered = load.rejected() + load.refused() > 0 || load.longestWaitSeconds() >= LONG_WAIT_SECONDS;
        boolean wantsThreads = incident.verdict() == Verdict.SATURATED;
        boolean containsEndpoint = !incident.endpoints().isEmpty()
                && (incident.verdict() == Verdict.FAULTY || incident.verdict() == Verdict.DOWNSTREAM);
        if (circumstances.toManage() != null && (wantsThreads || containsEndpoint)) {
            return "let the agent help: " + circumstances.toManage();
        }
        if (!wantsThreads) {
            return suffered && circumstances.couldRefuse()
                    ? "set deadline=1s,late=refuse, or however long callers wait, so that late requests do not hold up the rest"
                    : null;
        }
        if (circumstances.watchedBecause() != null) {
            return "give the pool more threads in the application, if more of its tasks may run at once";
        }
        if (!suffered) {
            return "nothing, since no task was lost or waited for long";
        }
        if (circumstances.obstacle() != null) {
            return "make room for more threads: " + circumstances.obstacle();
        }
        return load.mostBusy() >= circumstances.ceiling()
                ? "raise the pool's ceiling from " + Text.count(circumstances.ceiling(), "thread")
                : "raise the pool's size, so that tasks need not wait for a loan to grow";
    }

    private static String ofCause(Wait cause, Verdict verdict) {
        return switch (cause.kind()) {
            case HOST -> "look at " + cause.target() + ", and give that call a timeout shorter than your callers wait";
            case STATEMENT ->
                verdict == Verdict.FAULTY
                        ? "find what blocks that statement in the database, and give it a timeout"
                        : "make that statement cheaper, or give the database more capacity";
            case CONNECTION_POOL -> "find who keeps the connections, since none of these workers was seen with one";
            case LOCK -> "hold that lock for less time";
            case CPU -> "make that code cheaper, or give the JVM more cores";
            case DEADLOCK, OWN_TASK, OTHER -> "give that wait a timeout";
        };
    }
}
