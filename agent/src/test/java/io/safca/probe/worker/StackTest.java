package io.safca.probe.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StackTest {
    @Test
    void aWorkerInItsExecutorsLoopIsInNoTask() {
        assertThat(stack("runWorker").isInTask()).isFalse();
        assertThat(stack("unpark", "getTask", "runWorker").isInTask()).isFalse();
        assertThat(stack("run", "runWorker").isInTask()).isTrue();
    }

    private static Stack stack(String... methods) {
        return new Stack(
                Arrays.stream(methods)
                        .map(method ->
                                new StackTraceElement("java.util.concurrent.ThreadPoolExecutor", method, null, 1))
                        .toArray(StackTraceElement[]::new),
                Thread.State.RUNNABLE);
    }
}
