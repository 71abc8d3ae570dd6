package io.safca.probe.worker;

import io.safca.call.OutboundCalls.Calls;
import io.safca.call.SqlText;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.state.Wait;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketImpl;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what one worker waits for, from its stack and its calls. One serves a single sample. */
final class WaitClassifier {
    private static final List<String> SOCKETS = List.of("sun.nio.ch.NioSocketImpl", "sun.nio.ch.SocketChannelImpl");

    /** Frames under which a thread can only be waiting for its own last request through the JDK's client. */
    private static final List<String> HTTP_CLIENT = List.of(
            "jdk.internal.net.http.HttpClientImpl",
            "jdk.internal.net.http.ResponseSubscribers$HttpResponseInputStream",
            "org.springframework.http.client.JdkClientHttpRequest");

    /** {@code SocketImpl} shows its address to others only so. */
    private static final Pattern SOCKET_TEXT = Pattern.compile("addr=([^/]*)/([^,]+),port=(\\d+)");

    private final ApplicationFrames frames = ApplicationFrames.OF_JVM;
    private final @Nullable LockOwners locks = ResourceLimits.MANAGED ? new LockOwners() : null;

    private record Awaited(Wait.Kind kind, String target) {}

    Wait classify(BusyWorker worker, Stack stack, Calls calls) {
        Awaited awaited = awaited(worker, stack, calls);
        return new Wait(
                awaited.kind,
                worker.endpoint(),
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
            return addressOf(calls.socket());
        }
        return stack.isIn(HTTP_CLIENT, belowOwn) ? calls.httpAuthority() : null;
    }

    /** With no lookup of a name. Null if the socket has no peer. */
    private static @Nullable String addressOf(@Nullable Object socket) {
        if (socket instanceof SocketImpl) {
            Matcher text = SOCKET_TEXT.matcher(socket.toString());
            return text.find() ? authority(text.group(text.group(1).isEmpty() ? 2 : 1), text.group(3)) : null;
        }
        try {
            return socket instanceof SocketChannel channel
                            && channel.getRemoteAddress() instanceof InetSocketAddress peer
                    ? authority(peer.getHostString(), Integer.toString(peer.getPort()))
                    : null;
        } catch (IOException closed) {
            return null;
        }
    }

    private static String authority(String host, String port) {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
