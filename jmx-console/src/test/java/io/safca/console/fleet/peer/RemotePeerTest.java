package io.safca.console.fleet.peer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import io.safca.console.connection.Login;
import io.safca.console.fleet.StubNode;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.ChangeOutcome.Result;
import io.safca.console.fleet.revision.Revision;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RemotePeerTest {
    private static final Revision ASKED =
            Revision.asked("ann", "", Revision.Kind.SCRIPT, "orders:ceiling=9", Map.of(), 0, null);
    private static final ChangeOutcome MADE = new ChangeOutcome(Result.CHANGED, ASKED, "", List.of());
    private static final ChangeOutcome REFUSED = new ChangeOutcome(Result.UNCHANGED, null, "no table", List.of());

    private static StubNode peer(boolean current, Supplier<ChangeOutcome> outcome) throws IOException {
        Gson gson = new Gson();
        return new StubNode(request ->
                StubNode.value(request.contains("revise") ? gson.toJson(gson.toJson(outcome.get())) : current));
    }

    private static RemotePeer remote(StubNode... peers) {
        return new RemotePeer(
                Stream.of(peers).map(peer -> URI.create(peer.url())).toList(),
                () -> new Login("safca", "x"),
                Duration.ofDays(1));
    }

    @Test
    void aChangePassesOverPeersThatArePausedOrHaveLostTheTable() throws IOException {
        try (StubNode paused = peer(true, () -> REFUSED);
                StubNode cutOff = peer(false, () -> REFUSED);
                StubNode well = peer(true, () -> MADE)) {
            paused.gate = new CompletableFuture<>();

            assertThat(remote(paused, cutOff, well).revise(ASKED, false)).isEqualTo(MADE);
            assertThat(remote(cutOff, well).revise(ASKED, false)).isEqualTo(MADE);
        }
    }

    @Test
    void withNoTableAnywhereAPeerIsStillAsked() throws IOException {
        try (StubNode one = peer(false, () -> REFUSED);
                StubNode other = peer(false, () -> REFUSED)) {
            assertThat(remote(one, other).revise(ASKED, false)).isEqualTo(REFUSED);
        }
    }

    @Test
    void aRefusalAfterAPeerDiedWithTheChangeLeavesItOpen() throws IOException {
        try (StubNode dying = peer(true, () -> {
                    throw new IllegalStateException("the connection is closed with no answer");
                });
                StubNode cutOff = peer(false, () -> REFUSED)) {
            assertThat(remote(dying, cutOff).revise(ASKED, false).result()).isEqualTo(Result.UNFINISHED);
        }
    }

    @Test
    void soDoesOneAfterATrialHasBegun() throws IOException {
        AtomicBoolean asked = new AtomicBoolean();
        ChangeOutcome tried = new ChangeOutcome(Result.ON_TRIAL, ASKED, "", List.of());
        try (StubNode peer = peer(true, () -> asked.getAndSet(true) ? REFUSED : tried)) {
            RemotePeer remote = remote(peer);

            assertThat(remote.revise(ASKED, false)).isEqualTo(tried);
            assertThat(remote.revise(ASKED, false).result()).isEqualTo(Result.UNFINISHED);
        }
    }
}
