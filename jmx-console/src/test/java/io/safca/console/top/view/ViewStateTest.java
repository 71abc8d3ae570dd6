package io.safca.console.top.view;

import static io.safca.console.top.sample.TopSamples.at;
import static io.safca.console.top.sample.TopSamples.pool;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.PoolRow;
import io.safca.console.top.sample.SampleHistory;
import io.safca.console.top.sample.Trend;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ViewStateTest {
    private final ViewState view = new ViewState(at(0, pool("billing", ""), pool("orders", "")), PoolOrder.VERDICT);

    @ParameterizedTest
    @CsvSource({
        "VERDICT, verdict: FAULTY",
        "ARRIVALS, arrivalRate: 51",
        "REJECTIONS, rejected: 9",
        "QUEUE, queueLength: 4",
        "P99, responseP99Millis: 200",
        "THREADS, threads: 21"
    })
    void theWorstPoolComesFirstAndAnUnknownFigureLast(PoolOrder order, String worse) {
        ViewState sorted = new ViewState(at(0, pool("b", ""), pool("c", "")), order);
        String unknown = "verdict: IDLE, arrivalRate: null, queueLength: null, responseP99Millis: null, threads: null";
        sorted.sampled(at(1, pool("a", unknown), pool("b", ""), pool("c", worse)));

        assertThat(sorted.pools()).map(PoolRow::name).containsExactly("c", "b", "a");
    }

    @Test
    void theSelectionFollowsItsPoolAndStopsAtTheEnds() {
        press(Key.DOWN, Key.DOWN);
        view.sampled(at(1, pool("billing", ""), pool("orders", "verdict: FAULTY")));
        assertThat(view.selectedRow()).isZero();

        press(Key.UP, Key.SORT);
        assertThat(view.selectedRow()).isOne();
        assertThat(view.selection().map(PoolRow::name)).contains("orders");

        view.sampled(at(2, pool("billing", "")));
        assertThat(view.selection().map(PoolRow::name)).contains("billing");
    }

    @Test
    void aSwitchGoesToThePoolThatTheQuestionNamedEvenIfItIsNoLongerSelected() {
        assertThat(press(Key.DOWN, Key.SWITCH, Key.SECOND)).isEmpty();
        view.sampled(at(1, pool("billing", "")));

        assertThat(press(Key.FIRST)).containsExactly(new ConfirmedChange.Switch("orders", "DTC", 600));
    }

    @ParameterizedTest
    @EnumSource(Key.class)
    void noKeyChangesAPoolHoweverOftenItIsPressed(Key key) {
        assertThat(press(key, key, key, key)).isEmpty();
    }

    @Test
    void anythingButAnAnswerDropsTheQuestion() {
        assertThat(press(Key.RESUME, Key.CANCEL, Key.YES)).isEmpty();
        assertThat(press(Key.SWITCH, Key.FOURTH)).isEmpty();
        assertThat(view.notice()).contains(new ViewState.Notice("Nothing was changed.", false));
        assertThat(press(Key.FIRST)).isEmpty();
        assertThat(press(Key.RESUME, Key.YES)).containsExactly(new ConfirmedChange.Resume("billing"));
    }

    @Test
    void withNoPoolsThereIsNothingToAsk() {
        view.sampled(at(1));

        assertThat(press(Key.DOWN, Key.EXPLAIN, Key.SWITCH, Key.FIRST, Key.FIRST, Key.RESUME, Key.YES))
                .isEmpty();
        assertThat(view.toExplain()).isEmpty();
    }

    @Test
    void anExplanationIsNeverShownUnderAnotherPool() {
        press(Key.EXPLAIN);
        view.explained("billing", "fine");
        assertThat(view.explanation()).contains("fine");

        press(Key.DOWN);
        assertThat(view.explanation()).isEmpty();
    }

    @Test
    void rejectionsAreARateThatARestartDoesNotMakeNegative() {
        view.sampled(at(2, pool("orders", "rejected: 30")));
        assertThat(view.pools().get(0).rejectionRate()).isEqualTo(15);

        view.sampled(at(3, pool("orders", "rejected: 1")));
        assertThat(view.pools().get(0).rejectionRate()).isNaN();
    }

    @Test
    void theHistoryIsBoundedAndForgetsAPoolThatEnded() {
        PoolRow billing = view.pools().get(0);
        for (int second = 1; second <= 1000; second++) {
            view.sampled(at(second, pool("orders", "threads: " + second)));
        }

        assertThat(view.history().last(5000, view.pools().get(0), Trend.THREADS))
                .hasSize(SampleHistory.LENGTH)
                .endsWith(999, 1000);
        assertThat(view.history().last(5000, billing, Trend.THREADS)).isEmpty();
    }

    private List<ConfirmedChange> press(Key... keys) {
        return Stream.of(keys).flatMap(key -> view.press(key).stream()).toList();
    }
}
