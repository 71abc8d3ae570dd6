package io.safca.call;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutboundCallsTest {
    private final OutboundCalls calls = new OutboundCalls().in(1);

    @Test
    void theStatementIsTheOneThatRunsAndNotTheLastPrepared() {
        Object first = new Object();
        calls.prepared(first, "select a");
        calls.prepared(new Object(), "select b");

        String outer = calls.executes(first, null);
        assertThat(calls.read(1).statement()).isEqualTo("select a");

        calls.executed(outer);
        assertThat(calls.read(1).statement()).isNull();
    }

    @Test
    void aDriversStatementUnderAWrapperKeepsTheWrappersText() {
        calls.executes(new Object(), "select a");

        calls.executed(calls.executes(new Object(), null));

        assertThat(calls.read(1).statement()).isEqualTo("select a");
    }

    @Test
    void aTaskThatHasCalledTwoHostsMayBeReadingFromEither() {
        calls.sendsHttp("a", 80);
        calls.sendsHttp("a", 80);
        assertThat(calls.read(1).onlyAuthority()).isTrue();

        calls.sendsHttp("b", 80);
        assertThat(calls.read(1).onlyAuthority()).isFalse();

        calls.in(3).sendsHttp("a", 80);
        assertThat(calls.read(3).onlyAuthority()).isTrue();
    }

    @Test
    void aConnectionIsHeldOnlyInTheTaskThatTookIt() {
        calls.requestsConnection(Object.class);
        calls.connectionAnswered(true);

        assertThat(calls.read(1).holdsConnection()).isTrue();
        assertThat(calls.read(3).holdsConnection()).isFalse();
        assertThat(calls.in(3).read(3).holdsConnection()).isFalse();
    }
}
