package io.safca.console.top;

import static io.safca.console.top.sample.TopSamples.at;
import static io.safca.console.top.sample.TopSamples.pool;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.view.Key;
import io.safca.console.top.view.ViewState;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;

class ScreenLayoutTest {
    /** Clears the screen in two ways, turns the text round, and has characters that are two columns wide. */
    private static final String UNRULY = "a\033[2J\u009b2J\u202e\r\t注文注文😀b";

    @Test
    void aUsualTerminalHasTheFiguresAndTheSparklinesOfTheSelectedPool() {
        assertThat(draw(rising(), 79, 9).subList(1, 9))
                .containsExactly(
                        " POOL   VERDICT    ARCH    SET-BY      IN/S DONE/S REJ/S QUEUE P99-MS THREADS",
                        ">orders HEALTHY    HSHA    auto        70.0   49.5     0     3    118      20",
                        "",
                        "orders: HSHA, auto; 4 borrowed, 0 stuck",
                        "in/s     peak   70.0  ▁▂▃▄▅▆▇█",
                        "p99 ms   peak    118  ████████",
                        "threads  peak     20  ████████",
                        "Up/Down select  o order  e explain  s switch  r resume  q quit");
    }

    @Test
    void aNarrowTerminalLosesWholeColumnsAndAWideOneGainsSparklines() {
        assertThat(draw(rising(), 39, 9).get(2)).isEqualTo(">orders HEALTHY    HSHA       118");
        assertThat(draw(rising(), 139, 9).get(2)).matches(">orders .* 20 +4 +0  ▁▂▃▄▅▆▇█ +█{8} +█{8}");
    }

    @Test
    void atAnySizeEveryLineFitsAndNoTextSteersTheTerminal() {
        ViewState view = new ViewState(
                at(0, pool(UNRULY, "threads: 123456789, cause: '" + UNRULY + "'"), pool("z".repeat(300), "")),
                PoolOrder.NAME);
        view.explained(UNRULY, UNRULY + "\n" + UNRULY.repeat(9));
        for (Key key : List.of(Key.OTHER, Key.EXPLAIN, Key.SWITCH, Key.FIRST)) {
            view.press(key);
            view.lost(UNRULY);
            view.answered(new ViewState.Notice(UNRULY, true));
            for (int width : new int[] {1, 2, 3, 10, 25, 26, 40, 79, 200}) {
                for (int height : new int[] {1, 2, 3, 5, 8, 24}) {
                    assertThat(new ScreenLayout(UNRULY, Sparkline.BLOCKS, true, width, height).draw(view))
                            .hasSize(height)
                            .allSatisfy(line -> {
                                assertThat(line.columnLength()).isLessThanOrEqualTo(width);
                                assertThat(line.toString()).doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
                            });
                }
            }
        }
        assertThat(new PlainLines().next(view.sample(), PoolOrder.NAME).get(1))
                .endsWith("a\\u001b[2J\\u009b2J\\u202e\\u000d\\u0009注文注文😀b");
    }

    @Test
    void aHungPoolShowsItsCauseAndNotTheP99OfBetterTimes() {
        JsonObject hung = pool(
                "orders",
                "verdict: FAULTY, throughput: 0, queueLength: 2000, cause: '50 workers waiting at Orders.find for db:5432'");
        ViewState view = new ViewState(at(0, pool("mail", ""), hung), PoolOrder.NAME);

        assertThat(draw(view, 79, 14))
                .anyMatch(line -> line.matches(" orders FAULTY .* 2000 +- +20"))
                .containsSequence(
                        "orders: 50 workers waiting at Orders.find for db:5432",
                        "mail: HSHA, auto; 4 borrowed, 0 stuck");
    }

    @Test
    void theSelectedPoolIsAlwaysInSight() {
        ViewState view = new ViewState(
                at(0, IntStream.range(100, 150).mapToObj(i -> pool("p" + i, "")).toArray(JsonObject[]::new)),
                PoolOrder.NAME);
        for (int i = 100; i < 150; i++) {
            assertThat(String.join("\n", draw(view, 79, 14))).contains("\n>p" + i, "pool " + (i - 99) + " of 50");
            view.press(Key.DOWN);
        }
    }

    @Test
    void aLongExplanationSaysWhereTheRestIs() {
        ViewState view = rising();
        view.press(Key.EXPLAIN);
        view.explained("orders", "line\n".repeat(20));

        assertThat(draw(view, 79, 8).subList(4, 7))
                .containsExactly("line", "line", "(18 more lines: `safca explain` prints them all)");
    }

    @Test
    void noPoolsIsSaidOnTheScreenAndInAPipe() {
        assertThat(draw(new ViewState(at(0), PoolOrder.NAME), 79, 5)).contains("No pools: none yet.");
        assertThat(new PlainLines().next(at(0), PoolOrder.NAME)).endsWith("1970-01-01T00:00:00Z No pools: none yet.");
    }

    @Test
    void aSparklineTellsLittleFromNothingInAnyLocale() {
        double[] values = {0, 0.01, Double.NaN, 100};

        assertThat(Sparkline.in(UTF_8).draw(values)).isEqualTo("▁▂ █");
        assertThat(Sparkline.in(US_ASCII).draw(values)).isEqualTo("_. #");
    }

    private static ViewState rising() {
        ViewState view = new ViewState(at(0, pool("orders", "arrivalRate: 0")), PoolOrder.VERDICT);
        IntStream.rangeClosed(1, 7).forEach(i -> view.sampled(at(i, pool("orders", "arrivalRate: " + 10 * i))));
        return view;
    }

    private static List<String> draw(ViewState view, int width, int height) {
        return new ScreenLayout("process 1", Sparkline.BLOCKS, true, width, height)
                .draw(view).stream().map(AttributedString::toString).toList();
    }
}
