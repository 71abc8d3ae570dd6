package io.safca.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.protocol.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookTest {
    private final List<Long> pausedSeconds = new ArrayList<>();
    private final Webhook webhook = new Webhook(0, nanos -> {
        if (nanos > 0) {
            pausedSeconds.add(nanos / Nanos.SECOND);
        }
    });

    @ParameterizedTest
    @ValueSource(ints = {500, 503, 408, 429, WebhookServer.HANG_UP})
    void aFailureThatMayPassIsTriedAgain(int status) throws IOException {
        try (WebhookServer receiver = new WebhookServer(status, 204)) {
            webhook.post(receiver.url(), "news", () -> true);

            assertThat(receiver.bodies).containsExactly("news", "news");
        }
    }

    @ParameterizedTest
    @CsvSource({"503, 5", "404, 1", "401, 1", "302, 1"})
    void attemptsAreBounded(int status, int attempts) throws IOException {
        try (WebhookServer receiver = new WebhookServer(status)) {
            assertThatThrownBy(() -> webhook.post(receiver.url(), "news", () -> true))
                    .hasMessageEndingWith("answered " + status)
                    .hasMessageNotContaining("secret");

            assertThat(receiver.bodies).hasSize(attempts);
            assertThat(pausedSeconds).isEqualTo(List.of(1L, 2L, 4L, 8L).subList(0, attempts - 1));
        }
    }

    @ParameterizedTest
    @CsvSource({"7, 7", "86400, 30", "0, 1", "-5, 1", "soon, 1", "99999999999999999999, 1"})
    void aReceiverMayAskForALongerPause(String retryAfter, long seconds) throws IOException {
        try (WebhookServer receiver = new WebhookServer(429, 200)) {
            receiver.retryAfter = retryAfter;
            webhook.post(receiver.url(), "news", () -> true);

            assertThat(pausedSeconds).containsExactly(seconds);
        }
    }

    @Test
    void aRuleThatIsRemovedDuringAPauseSendsNoMore() throws IOException {
        try (WebhookServer receiver = new WebhookServer(503)) {
            assertThatThrownBy(() -> webhook.post(receiver.url(), "news", pausedSeconds::isEmpty))
                    .hasMessageEndingWith("answered 503");

            assertThat(receiver.bodies).hasSize(1);
        }
    }
}
