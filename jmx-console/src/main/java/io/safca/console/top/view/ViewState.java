package io.safca.console.top.view;

import io.safca.console.top.sample.FleetSource;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.PoolRow;
import io.safca.console.top.sample.SampleHistory;
import io.safca.console.top.sample.TopSample;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** All that the screen shows, as samples and keys have left it. Not thread-safe. */
public final class ViewState {
    private static final int PAGE = 10;
    private static final int NEWS_KEPT = 2;

    private final SampleHistory history = new SampleHistory();
    private TopSample sample;
    private List<PoolRow> pools = List.of();
    private PoolOrder order;

    /** A name, so that the selection follows its pool when the rows move. */
    private String selected = "";

    private List<News> news = List.of();
    private boolean onlyNodes;
    private int firstNode;
    private boolean explaining;
    private @Nullable Explanation explanation;
    private @Nullable Prompt question;
    private @Nullable Notice notice;
    private @Nullable String lost;

    public ViewState(TopSample first, PoolOrder order) {
        this.sample = first;
        this.order = order;
        sampled(first);
    }

    public void sampled(TopSample next) {
        sample = next;
        pools = order.sort(history.add(next));
        lost = null;
        List<News> all = new ArrayList<>(news);
        next.news().forEach(text -> all.add(new News(next.time(), text)));
        news = List.copyOf(all.subList(Math.max(0, all.size() - NEWS_KEPT), all.size()));
        move(0);
    }

    public void explained(String pool, String text) {
        explanation = new Explanation(pool, text);
    }

    public void lost(String why) {
        lost = why;
    }

    public void answered(Notice answer) {
        notice = answer;
    }

    /** Returns the change that this key confirms. Any key but an answer drops the question. */
    public Optional<ConfirmedChange> press(Key key) {
        Prompt asked = question;
        question = null;
        notice = null;
        if (asked == null) {
            command(key);
            return Optional.empty();
        }
        PromptStep step = asked.answers().get(key);
        if (step instanceof ConfirmedChange change) {
            notice = new Notice("Waiting for the agent ...", false);
            return Optional.of(change);
        }
        if (step instanceof Prompt next) {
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
            case SWITCH -> question = selection().map(Prompt::whichArchitecture).orElse(null);
            case RESUME -> question = selection().map(Prompt::whetherToResume).orElse(null);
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

    public int selectedRow() {
        return Math.max(0, pools.stream().map(PoolRow::name).toList().indexOf(selected));
    }

    public Optional<PoolRow> selection() {
        return pools.stream().filter(pool -> pool.name().equals(selected)).findFirst();
    }

    /** The pool whose explanation is on the screen, or is to be. */
    public Optional<String> toExplain() {
        return selection().filter(pool -> explaining).map(PoolRow::name);
    }

    /** Never that of the pool that was selected before. */
    public Optional<String> explanation() {
        return Optional.ofNullable(explanation)
                .filter(known -> known.pool().equals(selected))
                .map(Explanation::text);
    }

    /** The row from which the nodes fill the screen, if they do. */
    public OptionalInt onlyNodesFrom() {
        return onlyNodes ? OptionalInt.of(firstNode) : OptionalInt.empty();
    }

    /** The latest, oldest first. */
    public List<News> news() {
        return news;
    }

    public TopSample sample() {
        return sample;
    }

    public List<PoolRow> pools() {
        return pools;
    }

    public SampleHistory history() {
        return history;
    }

    public PoolOrder order() {
        return order;
    }

    public Optional<Prompt> question() {
        return Optional.ofNullable(question);
    }

    public Optional<Notice> notice() {
        return Optional.ofNullable(notice);
    }

    public Optional<String> whyLost() {
        return Optional.ofNullable(lost);
    }

    /** How a change went. It stays until the next key. */
    public record Notice(String text, boolean failed) {}

    public record News(Instant time, String text) {}

    private record Explanation(String pool, String text) {}
}
