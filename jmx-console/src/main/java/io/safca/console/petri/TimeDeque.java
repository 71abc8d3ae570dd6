package io.safca.console.petri;

/** A deque of times. Unlike the JDK's, it boxes nothing and can give up any element in constant time. */
final class TimeDeque {
    /** A ring whose length is a power of two. */
    private double[] ring = new double[16];

    private int head;
    private int size;

    int size() {
        return size;
    }

    double first() {
        return ring[head];
    }

    void add(double time) {
        if (size == ring.length) {
            double[] larger = new double[2 * size];
            System.arraycopy(ring, head, larger, 0, size - head);
            System.arraycopy(ring, 0, larger, size - head, head);
            ring = larger;
            head = 0;
        }
        ring[slot(size++)] = time;
    }

    double removeLast() {
        return ring[slot(--size)];
    }

    /** Removes the time at a position. The first one fills the gap. */
    double remove(int position) {
        double time = ring[slot(position)];
        ring[slot(position)] = ring[head];
        head = slot(1);
        size--;
        return time;
    }

    private int slot(int position) {
        return (head + position) & (ring.length - 1);
    }
}
