package io.safca.console.top;

import static org.jline.utils.AttributedStyle.BOLD;
import static org.jline.utils.AttributedStyle.DEFAULT;
import static org.jline.utils.AttributedStyle.RED;
import static org.jline.utils.AttributedStyle.YELLOW;

import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.PoolRow;
import io.safca.console.top.sample.TopSample;
import io.safca.console.top.sample.Trend;
import io.safca.console.top.view.Prompt;
import io.safca.console.top.view.ViewState;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/**
 * Lays a view out: a title, the table, the selected pool's sparklines or explanation, and a footer. When rows run
 * short, the footer comes first, since it may hold a question. Every line passes through {@link #line}.
 */
record ScreenLayout(String target, Sparkline sparkline, boolean coloured, int width, int height) {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss");
    private static final String KEYS = "Up/Down select  o order  e explain  s switch  r resume  q quit";
    private static final String FEW_KEYS = "o order e explain s switch r resume q quit";
    private static final String FLEET_KEYS = "Up/Down select  o order  e pool by node  n nodes  q quit";

    /** The headings and a few pools, which no explanation pushes out. */
    private static final int LEAST_TABLE = 4;

    private static final int MOST_CAUSE_LINES = 6;

    List<AttributedString> draw(ViewState view) {
        List<AttributedString> footer = footer(view);
        int room = height - footer.size() - 1;
        List<AttributedString> lines = new ArrayList<>();
        if (room >= 0) {
            lines.add(title(view));
            lines.addAll(first(room, view.sample().isOfFleet() ? withNodes(view, room) : body(view, room)));
        }
        while (lines.size() < height - footer.size()) {
            lines.add(AttributedString.EMPTY);
        }
        lines.addAll(footer);
        return first(height, lines);
    }

    private AttributedString title(ViewState view) {
        TopSample sample = view.sample();
        String time = clock(sample.time());
        boolean stale = view.whyLost().isPresent();
        String place = view.pools().isEmpty()
                ? "no pools"
                : "pool " + (view.selectedRow() + 1) + " of " + view.pools().size();
        int nodes = sample.nodes().size();
        String answering =
                sample.isOfFleet() ? (nodes - sample.missingNodes().size()) + " of " + nodes + " nodes  " : "";
        return line(
                String.join(
                        "  ",
                        (stale ? "STALE since " : "") + time,
                        answering + "mode " + sample.mode(),
                        place,
                        "by " + view.order(),
                        target),
                stale ? colour(BOLD, RED) : BOLD);
    }

    private static String clock(Instant time) {
        return CLOCK.format(time.atZone(ZoneId.systemDefault()));
    }

    /** The nodes get the room that the pools leave, and at least half if they need it. */
    private List<AttributedString> withNodes(ViewState view, int room) {
        NodeTable table = new NodeTable(view.sample(), width - 1);
        List<AttributedString> lines = new ArrayList<>();
        if (view.onlyNodesFrom().isEmpty()) {
            int forPools = room
                    - (view.toExplain().isPresent() ? 0 : Math.min(table.rows().size() + 2, room / 2));
            lines.addAll(first(forPools, body(view, forPools)));
            if (!lines.isEmpty() && lines.get(lines.size() - 1).length() > 0) {
                lines.add(AttributedString.EMPTY);
            }
        }
        List<AttributedString> nodes = new ArrayList<>(List.of(line(" " + table.headings(), BOLD.underline())));
        table.rows().stream()
                .skip(view.onlyNodesFrom().orElse(0))
                .forEach(place -> nodes.add(line(" " + table.row(place), style(place.verdict()))));
        int left = room - lines.size();
        if (left > 2) {
            lines.addAll(
                    nodes.size() > left
                            ? shortened(
                                    nodes, left, view.onlyNodesFrom().isEmpty() ? "n shows them" : "Down shows them")
                            : nodes);
        }
        return lines;
    }

    private AttributedStyle style(String verdict) {
        return switch (verdict) {
            case "IDLE", "HEALTHY" -> DEFAULT;
            case "FAULTY", "MISSING" -> colour(BOLD, RED);
            default -> colour(DEFAULT, YELLOW);
        };
    }

    private List<AttributedString> body(ViewState view, int room) {
        PoolRow pool = view.selection().orElse(null);
        if (pool == null) {
            return paragraph("No pools: " + view.sample().whyNoPools() + ".", DEFAULT);
        }
        boolean explaining = view.toExplain().isPresent();
        List<AttributedString> details = explaining ? explanation(view) : trends(view, pool);
        int wholeTable = view.pools().size() + 1;
        int belowTable = room - Math.min(wholeTable, LEAST_TABLE) - 1;
        List<AttributedString> causes =
                explaining ? List.of() : first(Math.max(0, Math.min(MOST_CAUSE_LINES, belowTable)), causes(view));
        int forDetails = belowTable - causes.size();
        if (details.size() > forDetails) {
            details = explaining && forDetails > 1
                    ? shortened(
                            details,
                            forDetails,
                            view.sample().isOfFleet()
                                    ? "`safca fleet probes` has every node"
                                    : "`safca explain` prints them all")
                    : List.of();
        }
        int below = causes.size() + details.size();
        List<AttributedString> lines = table(view, room - (below == 0 ? 0 : below + 1));
        lines.add(AttributedString.EMPTY);
        lines.addAll(causes);
        lines.addAll(details);
        return lines;
    }

    /** Of the open incidents, whichever pool is selected. */
    private List<AttributedString> causes(ViewState view) {
        return PoolOrder.VERDICT.sort(view.pools()).stream()
                .filter(pool -> !pool.cause().isEmpty())
                .limit(MOST_CAUSE_LINES)
                .flatMap(pool -> paragraph(pool.name() + ": " + pool.cause(), style(pool.verdict())).stream())
                .toList();
    }

    /** The page of pools that has the selected one. */
    private List<AttributedString> table(ViewState view, int room) {
        PoolTable table = new PoolTable(view.pools(), width - 1);
        List<AttributedString> lines = new ArrayList<>(List.of(line(" " + table.headings(), BOLD.underline())));
        int page = Math.max(1, room - 1);
        int selected = view.selectedRow();
        int top = selected / page * page;
        for (int row = top; row < Math.min(view.pools().size(), top + page); row++) {
            PoolRow pool = view.pools().get(row);
            String text = table.row(pool, view.history(), sparkline);
            AttributedStyle style = style(pool.verdict());
            lines.add(row == selected ? line(">" + text, style.bold()) : line(" " + text, style));
        }
        return lines;
    }

    private List<AttributedString> trends(ViewState view, PoolRow pool) {
        List<AttributedString> lines = new ArrayList<>();
        lines.add(line(
                "%s: %s, %s; %s borrowed, %s stuck%s"
                        .formatted(
                                pool.name(),
                                pool.architecture(),
                                pool.setBy(),
                                PoolColumn.BORROWED.cell(pool),
                                PoolColumn.STUCK.cell(pool),
                                pool.stalled() ? "; nothing finishes" : ""),
                BOLD));
        String label = "%-7s  peak %6s  ";
        int length = Math.max(1, width - label.formatted("", "").length() - 1);
        for (Trend trend : Trend.values()) {
            double[] values = view.history().last(length, pool, trend);
            double peak = Sparkline.peak(values);
            String figure = trend == Trend.THREADS ? TerminalText.count(peak) : TerminalText.figure(peak);
            lines.add(line(label.formatted(trend.label(), figure) + sparkline.draw(values), DEFAULT));
        }
        return lines;
    }

    private List<AttributedString> explanation(ViewState view) {
        return view.explanation()
                .orElse("Waiting for the agent ...")
                .lines()
                .flatMap(text -> paragraph(text, DEFAULT).stream())
                .toList();
    }

    private List<AttributedString> shortened(List<AttributedString> lines, int room, String remedy) {
        String more = "(" + (lines.size() - room + 1) + " more lines: " + remedy + ")";
        return Stream.concat(lines.stream().limit(room - 1), Stream.of(line(more, BOLD)))
                .toList();
    }

    private List<AttributedString> footer(ViewState view) {
        Prompt question = view.question().orElse(null);
        if (question != null) {
            return paragraph(question.text(), BOLD.inverse());
        }
        List<AttributedString> messages = new ArrayList<>();
        view.notice()
                .ifPresent(notice -> messages.addAll(paragraph(
                        (notice.failed() ? "Failed: " : "") + notice.text(),
                        notice.failed() ? colour(BOLD, RED) : BOLD)));
        view.whyLost().ifPresent(why -> messages.addAll(paragraph("Reconnecting: " + why, colour(BOLD, RED))));
        List<String> missing = view.sample().missingNodes();
        if (!missing.isEmpty()) {
            messages.add(line("MISSING, and in no figure: " + String.join(", ", missing), colour(BOLD, RED)));
        }
        view.news().forEach(news -> messages.add(line(clock(news.time()) + " " + news.text(), DEFAULT)));
        List<AttributedString> lines = new ArrayList<>(first(height / 2, messages));
        lines.addAll(paragraph(
                view.sample().isOfFleet() ? FLEET_KEYS : KEYS.length() <= width ? KEYS : FEW_KEYS, DEFAULT.inverse()));
        return lines;
    }

    private List<AttributedString> paragraph(String text, AttributedStyle style) {
        return TerminalText.wrap(text, width).stream()
                .map(part -> line(part, style))
                .toList();
    }

    private AttributedString line(String text, AttributedStyle style) {
        return new AttributedString(
                TerminalText.left(text.replaceFirst(" +$", ""), width).stripTrailing(), style);
    }

    private AttributedStyle colour(AttributedStyle style, int colour) {
        return coloured ? style.foreground(colour) : style;
    }

    private static List<AttributedString> first(int count, List<AttributedString> lines) {
        return lines.subList(0, Math.min(count, lines.size()));
    }
}
