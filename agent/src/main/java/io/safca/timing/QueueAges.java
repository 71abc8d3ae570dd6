package io.safca.timing;

import java.util.ArrayDeque;

/**
 * When the tasks of a first-in, first-out queue arrived, as runs of tasks that did so at about the same time. It holds no task, so it
 * cannot leak one, and it learns of arrivals and removals from the queue's length alone. Its owner guards it.
 */
public final class QueueAges {
    private final ArrayDeque<Run> runs = new ArrayDeque<>();

    /** Those of the runs that are not known to be late, which are in the order of their arrival. */
    private final ArrayDeque<Run> timely = new ArrayDeque<>();

    private int length;

    private static final class Run {
        long arrivedAt;
        int tasks;
        boolean late;
    }

    /** Tasks beyond the known ones have arrived just now, and missing ones have left from the head. */
    public void lengthIs(int actual, long now, long grain) {
        while (length > actual) {
            var unused = removeHead();
        }
        if (actual > length) {
            Run last = runs.peekLast();
            if (last == null || last.late || now - last.arrivedAt > grain) {
                last = append(now, false);
            }
            last.tasks += actual - length;
            length = actual;
        }
    }

    /** Adds a late task at the tail. Neighbouring late ones keep only their mean time. */
    public void addLate(long arrivedAt) {
        Run last = runs.peekLast();
        if (last == null || !last.late) {
            last = append(arrivedAt, true);
        }
        last.tasks++;
        last.arrivedAt += (arrivedAt - last.arrivedAt) / last.tasks;
        length++;
    }

    private Run append(long arrivedAt, boolean late) {
        Run run = new Run();
        run.arrivedAt = arrivedAt;
        run.late = late;
        runs.add(run);
        if (!late) {
            timely.add(run);
        }
        return run;
    }

    /** Returns when that task arrived. The queue must not be empty. */
    public long removeHead() {
        Run head = runs.getFirst();
        length--;
        if (--head.tasks <= 0) {
            runs.removeFirst();
            if (timely.peekFirst() == head) {
                timely.removeFirst();
            }
        }
        return head.arrivedAt;
    }

    public int length() {
        return length;
    }

    /** When the task at the head arrived, or {@code otherwise} if there is none. */
    public long headArrivedAt(long otherwise) {
        Run head = runs.peekFirst();
        return head == null ? otherwise : head.arrivedAt;
    }

    /** When the oldest task arrived of those that did so after {@code lateBefore}, or {@code otherwise} if none did. */
    public long oldestTimely(long lateBefore, long otherwise) {
        while (!timely.isEmpty() && timely.getFirst().arrivedAt < lateBefore) {
            timely.removeFirst().late = true;
        }
        return timely.isEmpty() ? otherwise : timely.getFirst().arrivedAt;
    }
}
