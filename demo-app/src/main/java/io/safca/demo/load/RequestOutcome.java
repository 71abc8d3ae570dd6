package io.safca.demo.load;

/** What became of a request. */
public enum RequestOutcome {
    SERVED,
    /** The pool rejected it. */
    DROPPED,
    /** It was lost, or was still waiting when the generator gave up. */
    UNANSWERED
}
