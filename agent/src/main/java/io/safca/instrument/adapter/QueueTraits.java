package io.safca.instrument.adapter;

import io.safca.model.Sample;
import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;

/**
 * What the agent knows of an executor's queue.
 *
 * @param known whether it is exactly one of the JDK's ordinary queues, or Tomcat's
 * @param plain whether it refuses a task only when it is full
 * @param fifo whether it is known, and hands out its tasks in the order of their arrival
 * @param delayed whether its tasks wait there until they are due
 * @param lengthField the field that holds its length, where {@code size()} would take its lock
 * @param quickSize whether {@code size()} is the JDK's or Jetty's own, and takes no lock and constant time
 */
public record QueueTraits(
        int capacity,
        boolean known,
        boolean plain,
        boolean fifo,
        boolean delayed,
        @Nullable Field lengthField,
        boolean quickSize) {

    public static final String TOMCAT = "org.apache.tomcat.util.threads.TaskQueue";

    private static final Set<Class<?>> KNOWN = Set.of(
            ArrayBlockingQueue.class,
            LinkedBlockingQueue.class,
            LinkedBlockingDeque.class,
            LinkedTransferQueue.class,
            PriorityBlockingQueue.class,
            SynchronousQueue.class);

    private static final Field ARRAY_LENGTH = Reflection.field(ArrayBlockingQueue.class, "count");
    private static final Field DEQUE_LENGTH = Reflection.field(LinkedBlockingDeque.class, "count");
    private static final Field HEAP_LENGTH = Reflection.field(PriorityBlockingQueue.class, "size");

    public static QueueTraits of(BlockingQueue<?> queue) {
        Class<?> type = queue.getClass();
        boolean known = KNOWN.contains(type);
        boolean delayed = queue instanceof DelayQueue<?> || type.getName().endsWith("$DelayedWorkQueue");
        Class<?> sizedBy = known ? type : declarer(type, "size");
        boolean jettys = sizedBy.getName().equals("org.eclipse.jetty.util.BlockingArrayQueue");
        // Up to Jetty 12.0.18, remainingCapacity gives the room in the present array, which grows.
        long capacity = jettys
                ? Reflection.readInt(Reflection.field(sizedBy, "_maxCapacity"), queue)
                : (long) queue.remainingCapacity() + queue.size();
        return new QueueTraits(
                capacity > Integer.MAX_VALUE / 2 ? Sample.Queue.UNBOUNDED : (int) capacity,
                known || type.getName().equals(TOMCAT),
                known || KNOWN.contains(declarer(type, "offer", Object.class)),
                (known && type != PriorityBlockingQueue.class && type != SynchronousQueue.class)
                        || type.getName().equals(TOMCAT),
                delayed,
                lengthField(sizedBy),
                sizedBy == LinkedBlockingQueue.class || sizedBy == SynchronousQueue.class || jettys);
    }

    private static @Nullable Field lengthField(Class<?> type) {
        if (type == ArrayBlockingQueue.class) {
            return ARRAY_LENGTH;
        }
        if (type == LinkedBlockingDeque.class) {
            return DEQUE_LENGTH;
        }
        return type == PriorityBlockingQueue.class ? HEAP_LENGTH : null;
    }

    private static Class<?> declarer(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass();
        } catch (NoSuchMethodException e) {
            throw new LinkageError("a queue has no " + method, e);
        }
    }

    public boolean unbounded() {
        return capacity == Sample.Queue.UNBOUNDED;
    }

    /** See {@code Adapter.quickQueueLength}. */
    public int quickLength(BlockingQueue<?> queue) {
        if (quickSize) {
            return Math.max(0, queue.size());
        }
        if (lengthField != null) {
            return Reflection.readInt(lengthField, queue);
        }
        return delayed ? 0 : -1;
    }
}
