package io.safca.instrument;

import io.safca.bridge.JdkHooks;
import io.safca.call.OutboundCalls;
import io.safca.pool.CurrentCalls;
import io.safca.pool.TaskOutcome;
import io.safca.pool.source.Receiver;
import java.nio.channels.SelectableChannel;

/** Takes the woven calls of the JDK's sockets, HTTP client and exceptions. {@code Bridge} loads it. */
final class JdkDispatcher extends JdkHooks {
    JdkDispatcher() {
        on(
                EXCEPTION,
                this); // Loads its classes, since a failure to do so later would be an exception, and call it again.
        install(this);
    }

    @Override
    protected void on(int event, Object subject) {
        switch (event) {
            case ACCEPTS -> Receiver.accepted(!(subject instanceof SelectableChannel channel) || channel.isBlocking());
            case SELECTED -> Receiver.selected();
            case RECEIVED -> Receiver.received(subject);
            case SENDS_DATAGRAM -> Receiver.sendsDatagram(subject);
            case SENDS -> {
                Receiver.sends();
                uses(subject);
            }
            case AWAITS -> uses(subject);
            case SENDS_HTTP -> {
                OutboundCalls calls = CurrentCalls.get();
                if (calls != null) {
                    HttpClientCalls.sends(calls, subject);
                }
            }
            default -> TaskOutcome.exceptionMade();
        }
    }

    private static void uses(Object socket) {
        boolean blocking = !(socket instanceof SelectableChannel channel) || channel.isBlocking();
        OutboundCalls calls = blocking ? CurrentCalls.get() : null;
        if (calls != null) {
            calls.uses(socket);
        }
    }
}
