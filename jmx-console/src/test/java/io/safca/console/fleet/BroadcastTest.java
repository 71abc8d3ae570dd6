package io.safca.console.fleet;

import static io.safca.console.fleet.StubNode.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonElement;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.connection.Login;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.ManagerMXBean;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BroadcastTest {
    private static final Duration AGES = Duration.ofMinutes(1);

    private final StubNode quick = new StubNode(value(1));
    private final StubNode slow = new StubNode(value(2));
    private final List<String> news = new CopyOnWriteArrayList<>();
    private final AtomicReference<Supplier<List<Member>>> members =
            new AtomicReference<>(() -> List.of(Member.at(quick.url()), Member.at(slow.url())));
    private final Fleet fleet =
            new Fleet(() -> members.get().get(), () -> new Login("safca", "x"), new Fleet.Timeouts(AGES, AGES));
    private final Broadcast<Integer> watch =
            fleet.watch(JolokiaRequest.manager(ManagerMXBean::snapshot), JsonElement::getAsInt);

    BroadcastTest() throws IOException {
        fleet.onNews(news::add);
    }

    @AfterEach
    void stop() {
        quick.close();
        slow.close();
    }

    private List<Integer> values() {
        return watch.refresh(Duration.ofMillis(20)).stream()
                .map(reply -> reply.answer().orElse(null))
                .toList();
    }

    @Test
    void aSilentNodeIsSuspectedAskedNoMoreAndClearedByItsLateReply() {
        assertThat(values()).containsExactly(1, 2);
        slow.gate = new CompletableFuture<>();
        quick.answer(value(10));

        await().atMost(AGES).untilAsserted(() -> assertThat(values()).containsExactly(10, null));
        quick.answer(value(11));
        await().atMost(AGES).untilAsserted(() -> assertThat(values()).containsExactly(11, null));
        assertThat(slow.requests).hasValue(2);

        slow.gate.complete(null);
        await().atMost(AGES).untilAsserted(() -> assertThat(values()).containsExactly(11, 2));
        String name = Member.at(slow.url()).name();
        assertThat(String.join("\n", news))
                .containsSubsequence(name + " is suspected: no answer", name + " is cleared");
    }

    /** The whole timeout is longer than this test may take. */
    @Test
    void aFirstReadingDoesNotWaitOutANodeWhenOthersHaveAnswered() {
        slow.gate = new CompletableFuture<>();
        Fleet patient = new Fleet(
                members.get()::get,
                () -> new Login("safca", "x"),
                new Fleet.Timeouts(Duration.ofDays(1), Duration.ofMillis(1)));

        CompletableFuture<List<NodeReply<Integer>>> replies = OwnThread.supply(
                patient.watch(JolokiaRequest.manager(ManagerMXBean::snapshot), JsonElement::getAsInt)::refresh);
        assertThat(replies).succeedsWithin(AGES);
        assertThat(replies.join()).map(NodeReply::answer).containsExactly(Optional.of(1), Optional.empty());
    }

    @Test
    void aFurtherQuestionCanBeGivenItsNodesOwnTimeout() {
        assertThat(values()).containsExactly(1, 2);

        assertThat(watch.longestTimeout(List.of(Member.at(slow.url()))))
                .isBetween(Duration.ofNanos(FailureDetector.FLOOR), Duration.ofNanos(FailureDetector.CEILING));
        assertThat(watch.longestTimeout(List.of())).isZero();
    }

    @Test
    void anErrorOrNonsenseIsARefusalAndNoSuspicion() {
        quick.answer("{\"status\": 404, \"error\": \"no such MBean\"}");
        slow.answer("{\"status\": 200, \"value\": {}}");

        assertThat(watch.refresh())
                .allMatch(NodeReply.Refused.class::isInstance)
                .first()
                .extracting(NodeReply::why)
                .isEqualTo("no such MBean");
        assertThat(news).isEmpty();
    }

    @Test
    void aSourceThatTurnsEmptyLeavesTheMembers() {
        members.set(List::of);

        await().atMost(AGES)
                .until(() -> fleet.members().isEmpty() || news.stream().anyMatch(it -> it.contains("names no node")));
        assertThat(fleet.members()).hasSize(2);
    }

    @Test
    void theMembersFollowTheirSourceAndOutlastItsFailure() {
        members.set(() -> List.of(Member.at(slow.url())));
        await().atMost(AGES).untilAsserted(() -> assertThat(values()).containsExactly(2));

        members.set(() -> {
            throw new Failure("it is down");
        });
        await().atMost(AGES)
                .until(() -> fleet.members().size() != 1 || news.stream().anyMatch(it -> it.startsWith("it is down")));
        assertThat(fleet.members()).hasSize(1);
    }
}
