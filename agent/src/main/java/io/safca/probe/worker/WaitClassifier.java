package io.safca.probe.worker;

import io.safca.call.OutboundCalls.Calls;
import io.safca.call.SqlText;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.state.Wait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what one worker waits for, from its stack and its calls. One serves a single sample. */
final class WaitClassifier {
    private static final List<String> SOCKETS = List.of("sun.nio.ch.NioSocketImpl", "sun.nio.ch.SocketChannelImpl");

    /** Frames under which a thread can only be waiting for its own last request through the JDK's client. */
    private static final List<String> HTTP_CLIENT =
            List.of("jdk.internal.net.http.HttpClientImpl", "org.springframework.http.client.JdkClientHttpRequest");

    private static final List<String> HTTP_BODY =
            List.of("jdk.internal.net.http.ResponseSubscribers$HttpResponseInputStream");
    private static final List<String> HTTP_SERVER = List.of("sun.net.httpserver.");

    /** Sockets that share their local port were accepted, so their peers are the application's callers and no dependencies. */
    private final Set<Integer> listeningPorts = new HashSet<>();

    private final ApplicationFrames frames = ApplicationFrames.OF_JVM;
    private final @Nullable LockOwners locks = ResourceLimits.MANAGED ? new LockOwners() : null;

    private record Awaited(Wait.Kind kind, String target) {}

    WaitClassifier(List<@Nullable Calls> ofAll) {
        Set<Integer> seen = new HashSet<>();
        Set<Object> sockets = new HashSet<>();
        for (Calls calls : ofAll) {
            Object socket = calls == null ? null : calls.socket();
            SocketEnds ends = socket != null && sockets.add(socket) ? SocketEnds.of(socket) : null;
            if (ends != null && ends.localPort() > 0 && !seen.add(ends.localPort())) {
                listeningPorts.add(ends.localPort());
            }
        }
    }

    Wait classify(BusyWorker worker, Stack stack, Calls calls) {
        Awaited awaited = awaited(worker, stack, calls);
        return new Wait(
                awaited.kind,
                worker.endpoint().isEmpty() ? frames.scheduledJob(stack.frames()) : worker.endpoint(),
                frames.describe(stack.frames()),
                awaited.target,
                1,
                calls.holdsConnection());
    }

    private Awaited awaited(BusyWorker worker, Stack stack, Calls calls) {
        LockOwners.Owned lock =
                stack.state() == Thread.State.RUNNABLE || locks == null ? null : locks.awaitedBy(worker.thread());
        if (lock != null && lock.deadlocked()) {
            return new Awaited(Wait.Kind.DEADLOCK, lock.description());
        }
        if (calls.statement() != null) {
            return new Awaited(Wait.Kind.STATEMENT, SqlText.withoutLiterals(calls.statement()));
        }
        String callee = frames.callee(stack.frames());
        if (!stack.waits()) {
            return new Awaited(Wait.Kind.CPU, callee);
        }
        String host = host(stack, calls);
        if (host != null) {
            return new Awaited(Wait.Kind.HOST, host);
        }
        String source = calls.awaitedSource();
        if (source != null) {
            return new Awaited(Wait.Kind.CONNECTION_POOL, source.substring(source.lastIndexOf('.') + 1));
        }
        if (lock != null) {
            return new Awaited(Wait.Kind.LOCK, lock.description());
        }
        return new Awaited(worker.awaitsQueuedTask() ? Wait.Kind.OWN_TASK : Wait.Kind.OTHER, callee);
    }

    private @Nullable String host(Stack stack, Calls calls) {
        int belowOwn = frames.own(stack.frames()) + 1;
        if (stack.isIn(SOCKETS, belowOwn)) {
            SocketEnds ends = stack.isIn(HTTP_SERVER, belowOwn) ? null : SocketEnds.of(calls.socket());
            return ends == null || listeningPorts.contains(ends.localPort()) ? null : ends.peer();
        }
        boolean known = stack.isIn(HTTP_BODY, belowOwn) ? calls.onlyAuthority() : stack.isIn(HTTP_CLIENT, belowOwn);
        return known ? calls.httpAuthority() : null;
    }
}
