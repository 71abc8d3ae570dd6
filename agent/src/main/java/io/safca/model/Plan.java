package io.safca.model;

import io.safca.protocol.settings.Architecture;

/**
 * How a pool is to be staffed. Whatever must happen as a task arrives, a plan arms and the router performs.
 *
 * @param extra how many workers beyond the pool's size may run tasks at once. The ceiling still applies. Below zero,
 *     residents stand down.
 */
public record Plan(Architecture architecture, int extra, Trigger trigger) {
    /** As an extra: up to the ceiling. */
    public static final int UNLIMITED = 1 << 24;

    /** The pool as the application built it. */
    public static final Plan HSHA = new Plan(Architecture.HSHA, 0, new Trigger.Always());

    /** An architecture with no conditions. */
    public static Plan of(Architecture architecture) {
        return switch (architecture) {
            case HSHA -> HSHA;
            case LF -> leaderFollowers(0);
            case DTC, ELASTIC, VIRTUAL -> new Plan(architecture, UNLIMITED, new Trigger.Always());
        };
    }

    public static Plan leaderFollowers(int stuck) {
        return new Plan(Architecture.LF, stuck, new Trigger.Always());
    }

    /** The architecture that the pool has while the trigger has not fired. */
    public Architecture atRest() {
        return trigger instanceof Trigger.Always ? architecture : Architecture.HSHA;
    }

    /** Whether the router would have left HSHA for what a sample shows, had it been following this plan. */
    public boolean firesOn(Sample sample) {
        int length = sample.queue().length();
        boolean rejected = sample.counts().rejected() > 0;
        if (trigger instanceof Trigger.QueueFull queue) {
            return rejected || length >= queue.full();
        }
        return trigger instanceof Trigger.Backlog backlog && extra > 0 && (rejected || length > backlog.slack());
    }

    /** When the router leaves HSHA for the plan's architecture. */
    public sealed interface Trigger {
        /** At once, and for good. */
        record Always() implements Trigger {}

        /** When the queue refuses a task or holds {@code full}; it returns below {@code low}. */
        record QueueFull(int full, int low) implements Trigger {}

        /**
         * When more than {@code slack} tasks wait. Slack says that the residents carry the load on the whole, so a
         * borrowed thread then leaves as soon as the queue is empty.
         */
        record Backlog(int slack) implements Trigger {}
    }
}
