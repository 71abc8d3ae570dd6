package io.safca.console.top;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.cluster.AgentSnapshots;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.SampleHistory;
import io.safca.console.top.sample.TopSample;
import io.safca.console.top.sample.TopSamples;
import io.safca.console.top.view.Key;
import io.safca.console.top.view.ViewState;
import java.util.List;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class FleetScreenTest {
    private final ViewState view =
            new ViewState(sample("web3", false, "web3 is suspected: no answer"), PoolOrder.VERDICT);

    @Test
    void aMissingNodeComesFirstWithItsReasonAndItsClearingIsTold() {
        assertThat(draw())
                .contains("2 of 3 nodes", "MISSING, and in no figure: web3", "web3 is suspected")
                .containsPattern(">orders +FAULTY +HSHA +MIXED")
                .containsPattern(
                        "cluster +FAULTY +67 +50 +10 .*\n +west +FAULTY +50 .*\n +web3 +MISSING +no answer\n +web2");

        view.sampled(sample("web3", true, "web3 is cleared"));

        assertThat(draw()).contains("3 of 3 nodes", "web3 is cleared").doesNotContain("MISSING");
    }

    @Test
    void aNodeThatReturnsIsNoBurstOfRejections() {
        SampleHistory history = new SampleHistory();
        history.add(TopSamples.at(
                0, AgentSnapshots.threeNodes("web3", false).pools().get(0)));

        assertThat(history.add(TopSamples.at(
                                1,
                                AgentSnapshots.threeNodes("web3", true).pools().get(0)))
                        .get(0)
                        .rejectionRate())
                .isNaN();
        assertThat(history.add(TopSamples.at(
                                2,
                                AgentSnapshots.threeNodes("web3", true).pools().get(0)))
                        .get(0)
                        .rejectionRate())
                .isZero();
    }

    @Test
    void noKeyChangesAFleetAndOneLeavesOnlyTheNodes() {
        view.press(Key.SWITCH);
        assertThat(view.question()).isEmpty();
        assertThat(draw()).contains("safca fleet switch");

        view.press(Key.NODES);
        view.press(Key.DOWN);
        assertThat(draw()).contains("web1").doesNotContain("orders", "cluster");
    }

    @Test
    void anyNameFitsAnyScreenAndSteersNoTerminal() {
        view.sampled(sample("\033[2J\n" + "x".repeat(200), false, "\033[2J"));
        for (int width : List.of(1, 7, 30, 79, 200)) {
            for (int height = 1; height < 30; height++) {
                assertThat(new ScreenLayout("fleet", Sparkline.BLOCKS, true, width, height).draw(view))
                        .hasSize(height)
                        .allMatch(line ->
                                line.columnLength() <= width && line.chars().noneMatch(Character::isISOControl));
            }
        }
    }

    private static TopSample sample(String lastNode, boolean answers, String news) {
        return TopSample.of(AgentSnapshots.threeNodes(lastNode, answers), List.of(news));
    }

    private String draw() {
        return new ScreenLayout("fleet", Sparkline.BLOCKS, true, 79, 24)
                .draw(view).stream().map(AttributedString::toString).collect(Collectors.joining("\n"));
    }
}
