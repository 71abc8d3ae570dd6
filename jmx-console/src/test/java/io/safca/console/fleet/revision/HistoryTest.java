package io.safca.console.fleet.revision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.console.fleet.revision.Revision.Kind;
import io.safca.console.fleet.revision.Revision.State;
import io.safca.protocol.fleet.DesiredSettings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final Map<String, String> EAST = Map.of("name", "a", "zone", "east");
    private static final Map<String, String> WEST = Map.of("name", "b", "zone", "west");

    private History history = History.EMPTY;

    private Revision add(Kind kind, String text, Map<String, String> selector) {
        Revision asked = Revision.asked("ann", "", kind, text, selector, 0, null);
        history = history.with(asked, null, 1000);
        return asked;
    }

    private List<String> scripts(Map<String, String> node) {
        return history.desiredFor(node, 1000).revisions().stream()
                .map(DesiredSettings.Entry::script)
                .toList();
    }

    @Test
    void aRequestThatIsSentAgainMakesNoSecondRevision() {
        add(Kind.SCRIPT, "a:ceiling=1", Map.of());
        add(Kind.SCRIPT, "a:ceiling=2", Map.of());
        Revision undo = add(Kind.UNDO, "", Map.of());

        assertThat(history.with(undo, null, 2000)).isSameAs(history);
        assertThat(scripts(EAST)).containsExactly("a:ceiling=1");
    }

    @Test
    void theVersionRisesEvenIfTheClockGoesBack() {
        add(Kind.MODE, "off", Map.of());

        assertThat(history.with(Revision.asked("", "", Kind.MODE, "manage", Map.of(), 0, null), null, 5)
                        .version())
                .isEqualTo(1001);
    }

    @Test
    void onlyTheCanaryHasATrialAndOnlyUntilItsExpiry() {
        Revision asked = Revision.asked("ann", "", Kind.SCRIPT, "a:ceiling=1", Map.of(), 0, null);
        history = history.with(asked, new Revision.Trial("a", 30_000, 0.2, List.of("a")), 1000);
        assertThat(scripts(EAST)).isEmpty();
        assertThatThrownBy(() -> add(Kind.SCRIPT, "a:ceiling=2", Map.of()))
                .hasMessageContaining("is being tried on a canary");

        history = history.advanced(asked, State.MEASURING, State.ON_CANARY, "", 2000);
        assertThat(history.desiredFor(EAST, 2000).revisions().get(0).trialExpires())
                .isEqualTo(47_000);
        assertThat(scripts(WEST)).isEmpty();

        add(Kind.UNDO, "", Map.of());
        assertThat(history.advanced(asked, State.ON_CANARY, State.IN_FORCE, "", 3000))
                .isSameAs(history);
        assertThat(scripts(EAST)).isEmpty();
    }

    @Test
    void anOldRevisionIsKeptForAsLongAsItDecidesAnything() {
        add(Kind.SCRIPT, "replaced:ceiling=1", Map.of("zone", "east"));
        add(Kind.SCRIPT, "replaced:ceiling=2", Map.of());
        add(Kind.SCRIPT, "replaced:ceiling=3", Map.of("zone", "east"));
        add(Kind.SCRIPT, "included:size=2x", Map.of());
        add(Kind.SCRIPT, "included:size=default", Map.of());
        add(Kind.MODE, "observe", Map.of());
        for (int i = 0; i < 3 * History.KEPT; i++) {
            add(Kind.SCRIPT, "busy:ceiling=" + (i + 1), Map.of());
        }

        assertThat(history.revisions()).hasSize(History.KEPT + 6);
        assertThat(scripts(EAST))
                .startsWith(
                        "replaced:ceiling=2",
                        "replaced:ceiling=3",
                        "included:size=2x",
                        "included:size=default",
                        "busy:ceiling=200");
        assertThat(history.desiredFor(WEST, 0).mode().mode()).isEqualTo("observe");
        assertThatThrownBy(() -> add(Kind.UNDO, "2", Map.of())).hasMessageContaining("among the latest 100");
    }
}
