package io.safca.pool.failure;

import java.util.List;

/** How a task shows that it failed. A task's signs travel as bits, so that they cost no allocation. */
public enum FailureSign {
    FAILED(1, "failed or were answered with an error"),
    THREW(2, "met an exception"),
    TOO_SOON(4, "ended far too soon");

    static final List<FailureSign> ALL = List.of(values());

    public final int bit;
    final String words;

    FailureSign(int bit, String words) {
        this.bit = bit;
        this.words = words;
    }

    boolean isIn(int signs) {
        return (signs & bit) != 0;
    }
}
