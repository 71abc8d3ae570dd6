package io.safca.endpoint;

/** How many requests a pool can run. It is asked under the {@link Admission}'s monitor, and so takes no lock. */
public interface Capacity {
    /** With no loan. */
    int size();

    /** With the loan that is proven, and the replacements for stuck and slow requests. */
    int mostRunning();

    /** Whether tasks wait in its queue, and the threads can be had to bring them to the hook. */
    boolean canDrainQueue();
}
