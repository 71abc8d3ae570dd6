package io.safca.console.fleet;

import java.util.Optional;

/** What came of asking one node. */
public sealed interface NodeReply<T> {
    Member member();

    /** Empty unless it has answered. */
    default Optional<T> answer() {
        return this instanceof Answered<T> answered ? Optional.of(answered.value()) : Optional.empty();
    }

    /** Why there is no answer; empty if there is one. */
    String why();

    /** It did as it was asked. */
    record Answered<T>(Member member, T value) implements NodeReply<T> {
        @Override
        public String why() {
            return "";
        }
    }

    /**
     * It is there, but said no, or something that cannot be understood.
     *
     * @param notFound whether it has no such MBean, or none that matches the pattern
     */
    record Refused<T>(Member member, String why, boolean notFound) implements NodeReply<T> {}

    /** Nothing is known: it may be dead or paused, and may yet do as it was asked. */
    record Missing<T>(Member member, String why) implements NodeReply<T> {}
}
