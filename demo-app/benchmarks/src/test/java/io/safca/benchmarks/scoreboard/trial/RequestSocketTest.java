package io.safca.benchmarks.scoreboard.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RequestSocketTest {
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aReceiverThatFallsBehindLosesNoRequest() throws IOException, InterruptedException {
        int requests = 5000;
        try (RequestSocket socket = new RequestSocket()) {
            Thread sender = new Thread(() -> {
                for (int i = 0; i < requests; i++) {
                    socket.send();
                }
            });
            sender.start();
            while (sender.isAlive() && sender.getState() != Thread.State.WAITING) {
                sender.join(1);
            }
            for (int i = 0; i < requests; i++) {
                assertThat(socket.receive()).isEqualTo(i);
            }
        }
    }
}
