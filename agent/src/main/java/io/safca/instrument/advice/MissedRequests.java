package io.safca.instrument.advice;

import io.safca.blind.BlindSpot;
import io.safca.blind.BlindSpots;
import io.safca.instrument.server.KnownServer;
import io.safca.thread.AgentThreads;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Notices a server whose hook is in place, and sees nothing all the same. */
@SuppressWarnings("EnumOrdinal") // An array needs no lock and allocates nothing.
final class MissedRequests {
    /** After an attach, the requests that are under way run on threads that are not known yet. */
    private static final int ENOUGH = 20;

    private static final int SEEN = -1;

    private final BlindSpots blindSpots;

    /** For each server, how many requests have run on unknown threads, until one runs on a known one. */
    private final AtomicIntegerArray missed = new AtomicIntegerArray(KnownServer.values().length);

    MissedRequests(BlindSpots blindSpots) {
        this.blindSpots = blindSpots;
    }

    void seen(KnownServer server) {
        if (missed.get(server.ordinal()) != SEEN && missed.getAndSet(server.ordinal(), SEEN) >= ENOUGH) {
            blindSpots.withdraw(server.title());
        }
    }

    /** An executor that has been reported explains such threads already. */
    void onUnknownThread(KnownServer server, Thread thread) {
        int before = missed.get(server.ordinal());
        if (before != SEEN
                && before < ENOUGH
                && !AgentThreads.isAgents(thread.getThreadGroup())
                && missed.compareAndSet(server.ordinal(), before, before + 1)
                && before + 1 == ENOUGH
                && !blindSpots.any(BlindSpot.Extent.EXECUTOR)) {
            blindSpots.report(BlindSpot.unknownThreads(blindSpots.server(server.title()), thread.getName()));
        }
    }

    /** Advice runs as a part of the server's method, and fails to link where this version lacks a member that it uses. */
    void adviceFailed(LinkageError failure) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            KnownServer server = KnownServer.owning(frame.getClassName());
            if (server != null) {
                blindSpots.report(BlindSpot.unknownHook(blindSpots.server(server.title())));
                return;
            }
        }
    }
}
