package io.safca.pool.source;

import io.safca.thread.WeakIdentityTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread that accepts connections, or receives datagrams on a socket that listens. It is <em>dedicated</em> while it only
 * passes on what it receives, a task for each. One that answers by itself runs handlers, and what those submit is not requests.
 * Its fields belong to its thread.
 */
public final class Receiver {
    private static final WeakIdentityTable<Receiver> BY_THREAD = new WeakIdentityTable<>();

    /** Whether a datagram socket received before it sent. A client's does not. */
    private static final WeakIdentityTable<Boolean> LISTENS = new WeakIdentityTable<>();

    /** Event loops whose handlers may answer on another thread, by a part of their classes' names, which shading leaves as it is. */
    private static final List<String> EVENT_LOOPS =
            List.of("netty.", "org.xnio.", "org.apache.mina.", "org.glassfish.grizzly.");

    /** One request may show as several receipts, and those must not add up to cover a batch of tasks. */
    private static final int MOST_RECEIPTS = 4;

    /** What it has received and not yet passed on. */
    private int receipts;

    /** Whether it accepts without blocking, as a selector does. Then a key that is ready is a receipt too. */
    private boolean selects;

    private boolean answered;

    /** Whether its last task was rejected, which it may well tell the caller itself. */
    private boolean turnedAway;

    private @Nullable Boolean eventLoop;

    private Receiver() {}

    public static void accepted(boolean blocking) {
        Receiver receiver = enrol();
        receiver.selects = !blocking;
    }

    public static void selected() {
        Receiver receiver = current();
        if (receiver != null && receiver.selects) {
            var unused = enrol();
        }
    }

    public static void received(Object datagramSocket) {
        if (listens(datagramSocket, true)) {
            var unused = enrol();
        }
    }

    public static void sendsDatagram(Object datagramSocket) {
        var unused = listens(datagramSocket, false);
        sends();
    }

    public static void sends() {
        Receiver receiver = current();
        if (receiver != null && !receiver.turnedAway) {
            receiver.answered = true;
        }
    }

    private static boolean listens(Object socket, boolean ifFirstUse) {
        Boolean listens = LISTENS.get(socket);
        if (listens == null) {
            LISTENS.put(socket, ifFirstUse);
        }
        return listens == null ? ifFirstUse : listens;
    }

    private static Receiver enrol() {
        Receiver receiver = current();
        if (receiver == null) {
            receiver = new Receiver();
            BY_THREAD.put(Thread.currentThread(), receiver);
        }
        receiver.receipts = Math.min(MOST_RECEIPTS, receiver.receipts + 1);
        return receiver;
    }

    public static @Nullable Receiver current() {
        return BY_THREAD.get(Thread.currentThread());
    }

    /** Whether the task that its thread is submitting is a request which it passes on. */
    public boolean passesOn() {
        boolean passes = receipts > 0 && !answered && !isEventLoop();
        receipts = answered ? 0 : Math.max(0, receipts - 1);
        answered = false;
        turnedAway = false;
        return passes;
    }

    public void rejected() {
        turnedAway = true;
    }

    private boolean isEventLoop() {
        if (eventLoop == null) {
            boolean found = false;
            for (StackTraceElement frame : Thread.currentThread().getStackTrace()) {
                for (String loop : EVENT_LOOPS) {
                    found |= frame.getClassName().contains(loop);
                }
            }
            eventLoop = found;
        }
        return eventLoop;
    }
}
