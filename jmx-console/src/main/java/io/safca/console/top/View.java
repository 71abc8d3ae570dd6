package io.safca.console.top;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** All that the screen shows, as samples and keys have left it. Not thread-safe. */
final class View {
    private static final int PAGE = 10;
    private static final int NEWS_KEPT = 2;

    private final SampleHistory history = new SampleHistory();
    private TopSample sample;
    private List<PoolRow> pools = List.of();
    private Order order;

    /** A name, so that the selection follows its pool when the rows move. */
    private String selected = "";

    private List<News> news = List.of();
    private boolean onlyNodes;
    private int firstNode;
    private boolean explaining;
    private @Nullable Explanation explanation;
    private @Nullable Question question;
    private @Nullable Notice notice;
    private @Nullable String lost;

    View(TopSample first, Order order) {
        this.sample = first;
        this.order = order;
        sampled(first);
    }

    void sampled(TopSample next) {
        sample = next;
        pools = order.sort(history.add(next));
        lost = null;
        List<News> all = new ArrayList<>(news);
        next.news().forEach(text -> all.add(new News(next.time(), text)));
        news = List.copyOf(all.subList(Math.max(0, all.size() - NEWS_KEPT), all.size()));
        move(0);
    }

    void explained(String pool, String text) {
        explanation = new Explanation(pool, text);
    }

    void lost(String why) {
        lost = why;
    }

    void answered(Notice answer) {
        notice = answer;
    }

    /** Returns the change that this key confirms. Any key but an answer drops the question. */
    Optional<ConfirmedChange> press(Key key) {
        Question asked = question;
        question = null;
        notice = null;
        if (asked == null) {
            command(key);
            return Optional.empty();
        }
        AnswerStep step = asked.answers().get(key);
        if (step instanceof ConfirmedChange change) {
            notice = new Notice("Waiting for the agent ...", false);
            return Optional.of(change);
        }
        if (step instanceof Question next) {
            question = next;
        } else {
            notice = new Notice("Nothing was changed.", false);
        }
        return Optional.empty();
    }

    private void command(Key key) {
        if (sample.isOfFleet() && (key == Key.SWITCH || key == Key.RESUME)) {
            notice = new Notice(FleetSource.READ_ONLY, false);
            return;
        }
        switch (key) {
            case UP -> move(-1);
            case DOWN -> move(1);
            case PAGE_UP -> move(-PAGE);
            case PAGE_DOWN -> move(PAGE);
            case SORT -> {
                order = order.next();
                pools = order.sort(pools);
            }
            case EXPLAIN -> explaining = !explaining;
            case NODES -> onlyNodes = !onlyNodes && sample.isOfFleet();
            case CANCEL -> {
                explaining = false;
                onlyNodes = false;
            }
            case SWITCH ->
                question = selection().map(Question::whichArchitecture).orElse(null);
            case RESUME -> question = selection().map(Question::whetherToResume).orElse(null);
            default -> {}
        }
    }

    private void move(int rows) {
        if (onlyNodes) {
            firstNode = Math.max(0, Math.min(sample.places().size() - 1, firstNode + rows));
        }
        if (!pools.isEmpty()) {
            selected = pools.get(Math.max(0, Math.min(pools.size() - 1, selectedRow() + (onlyNodes ? 0 : rows))))
                    .name();
        }
    }

    int selectedRow() {
        return Math.max(0, pools.stream().map(PoolRow::name).toList().indexOf(selected));
    }

    Optional<PoolRow> selection() {
        return pools.stream().filter(pool -> pool.name().equals(selected)).findFirst();
    }

    /** The pool whose explanation is on the screen, or is to be. */
    Optional<String> toExplain() {
        return selection().filter(pool -> explaining).map(PoolRow::name);
    }

    /** Never that of the pool that was selected before. */
    Optional<String> explanation() {
        return Optional.ofNullable(explanation)
                .filter(known -> known.pool().equals(selected))
                .map(Explanation::text);
    }

    /** The row from which the nodes fill the screen, if they do. */
    OptionalInt onlyNodesFrom() {
        return onlyNodes ? OptionalInt.of(firstNode) : OptionalInt.empty();
    }

    /** The latest, oldest first. */
    List<News> news() {
        return news;
    }

    TopSample sample() {
        return sample;
    }

    List<PoolRow> pools() {
        return pools;
    }

    SampleHistory history() {
        return history;
    }

    Order order() {
        return order;
    }

    Optional<Question> question() {
        return Optional.ofNullable(question);
    }

    Optional<Notice> notice() {
        return Optional.ofNullable(notice);
    }

    Optional<String> whyLost() {
        return Optional.ofNullable(lost);
    }

    /** How a change went. It stays until the next key. */
    record Notice(String text, boolean failed) {}

    record News(Instant time, String text) {}

    private record Explanation(String pool, String text) {}
}
