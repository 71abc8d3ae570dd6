package io.safca.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

/** The agent's log, for programs whose tasks wait. Whether they wait long enough for a warning depends on the machine. */
final class LogLines {
    private static final String OF_A_WAIT = "WARN safca - .*( -> FAULTY |: the pool is (hung|overloaded) ).*";

    private LogLines() {}

    /** Every line is the agent's, and it warns of nothing but tasks that wait. */
    static void assertNoComplaint(String log) {
        assertThat(log.lines()).allMatch(line -> line.startsWith("INFO safca - ") || line.matches(OF_A_WAIT));
        assertThat(log).doesNotContain("fault in");
    }
}
