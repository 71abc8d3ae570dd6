package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.load.Row;
import io.safca.benchmarks.load.Schedule;
import io.safca.benchmarks.trial.Contender;
import io.safca.benchmarks.trial.Series;
import io.safca.benchmarks.trial.Trial;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.StandardChartTheme;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws a board's scores as bars, and some of its rows over time. */
record Plots(ScoreTable board) {
    private static final Set<Row> OVER_TIME = Set.of(Row.BURST, Row.THRASH, Row.HANG, Row.SHIFTING);
    private static final double STEP_SECONDS = Series.STEP_NANOS / 1e9;

    void draw(Path folder) throws IOException {
        String prefix = board.shape().slug() + "-";
        ChartUtils.saveChartAsPNG(folder.resolve(prefix + "scores.png").toFile(), scores(), 1100, 460);
        for (Row row : board.rows()) {
            if (OVER_TIME.contains(row)) {
                ChartUtils.saveChartAsPNG(folder.resolve(prefix + row + ".png").toFile(), timeLine(row), 1100, 620);
            }
        }
    }

    private JFreeChart scores() {
        DefaultCategoryDataset scores = new DefaultCategoryDataset();
        for (String label : board.labels()) {
            for (Row row : board.rows()) {
                scores.addValue(
                        board.entry(row, label)
                                .map(entry -> 100 * entry.score())
                                .orElse(null),
                        label,
                        row.toString());
            }
        }
        JFreeChart chart =
                ChartFactory.createBarChart("Scoreboard: " + board.shape(), null, "Tasks finished in time (%)", scores);
        style(chart);
        chart.getCategoryPlot().getRangeAxis().setRange(0, 102);
        chart.getCategoryPlot().getDomainAxis().setLowerMargin(0.01);
        chart.getCategoryPlot().getDomainAxis().setUpperMargin(0.01);
        BarRenderer bars = (BarRenderer) chart.getCategoryPlot().getRenderer();
        bars.setItemMargin(0.05);
        for (Row row : board.rows()) {
            for (Entry entry : board.entries(row)) {
                bars.setSeriesPaint(scores.getRowIndex(entry.trial().label()), color(entry.trial()));
            }
        }
        return chart;
    }

    /** Tasks and threads, as means over the seeds, with the calm start shaded. */
    private JFreeChart timeLine(Row row) {
        List<Entry> entries = board.entries(row);
        XYSeriesCollection tasks = new XYSeriesCollection();
        XYSeriesCollection threads = new XYSeriesCollection();
        for (Entry entry : entries) {
            tasks.addSeries(line(entry.trial().label(), entry, Series::inTime, 1 / STEP_SECONDS));
            threads.addSeries(line(entry.trial().label(), entry, Plots::drawableThreads, 1));
        }
        Entry fullest = Collections.max(
                entries, Comparator.comparingInt(entry -> entry.runs().size()));
        tasks.addSeries(line("offered", fullest, Series::offered, 1 / STEP_SECONDS));

        LogAxis count = new LogAxis("Threads");
        count.setSmallestValue(1);
        count.setTickUnit(new NumberTickUnit(1, NumberFormat.getIntegerInstance(Locale.ROOT), 9));
        count.setNumberFormatOverride(NumberFormat.getIntegerInstance(Locale.ROOT));
        count.setRange(1, Math.max(120, 1.5 * threads.getRangeUpperBound(false)));
        XYPlot above = panel(tasks, new NumberAxis("Tasks a second finished in time"));
        XYPlot below = panel(threads, count);
        NumberAxis time = new NumberAxis("Seconds (tasks by their arrival; the shaded calm start is not scored)");
        time.setRange(0, Schedule.scoredUntil(row, board.shape()) / 1e9);
        CombinedDomainXYPlot both = new CombinedDomainXYPlot(time);
        both.setGap(14);
        both.add(above, 3);
        both.add(below, 2);
        JFreeChart chart = new JFreeChart(row + ": " + board.shape(), both);
        style(chart);

        for (XYPlot panel : List.of(above, below)) {
            IntervalMarker calm = new IntervalMarker(0, Schedule.scoredFrom(board.shape()) / 1e9, new Color(0xEEEEEE));
            panel.addDomainMarker(calm, Layer.BACKGROUND);
            for (int i = 0; i < entries.size(); i++) {
                Trial trial = entries.get(i).trial();
                panel.getRenderer().setSeriesPaint(i, color(trial));
                panel.getRenderer()
                        .setSeriesStroke(i, new BasicStroke(trial.contender() == Contender.AGENT ? 3 : 1.5f));
            }
        }
        above.getRenderer().setSeriesPaint(entries.size(), Color.BLACK);
        above.getRenderer()
                .setSeriesStroke(
                        entries.size(),
                        new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {4, 4}, 0));
        below.getRenderer().setDefaultSeriesVisibleInLegend(false);
        return chart;
    }

    /** Merges steps so that a point spans at least two run times, and long tasks do not draw as noise. */
    private XYSeries line(String name, Entry entry, Function<Series, List<Integer>> values, double scale) {
        int steps = entry.runs().get(0).series().offered().size();
        int merged = Series.steps(2 * board.shape().runNanos());
        XYSeries line = new XYSeries(name);
        for (int step = 0; step + merged <= steps; step += merged) {
            int first = step;
            double[] window = entry.runs().stream()
                    .flatMap(run -> values.apply(run.series()).subList(first, first + merged).stream())
                    .mapToDouble(Integer::doubleValue)
                    .toArray();
            line.add((step + merged / 2.0) * STEP_SECONDS, scale * StatUtils.mean(window));
        }
        return line;
    }

    /** A logarithmic axis has no zero. */
    private static List<Integer> drawableThreads(Series series) {
        return series.threads().stream().map(count -> Math.max(1, count)).toList();
    }

    private static XYPlot panel(XYSeriesCollection lines, ValueAxis axis) {
        XYPlot panel = new XYPlot(lines, null, axis, new XYLineAndShapeRenderer(true, false));
        panel.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        return panel;
    }

    private static void style(JFreeChart chart) {
        StandardChartTheme theme = new StandardChartTheme("plain");
        theme.setExtraLargeFont(new Font(Font.SANS_SERIF, Font.BOLD, 17));
        theme.setLargeFont(new Font(Font.SANS_SERIF, Font.PLAIN, 14));
        theme.setRegularFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
        theme.setPlotBackgroundPaint(Color.WHITE);
        theme.setDomainGridlinePaint(Color.LIGHT_GRAY);
        theme.setRangeGridlinePaint(Color.LIGHT_GRAY);
        theme.setBarPainter(new StandardBarPainter());
        theme.apply(chart);
    }

    /** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
    private static Color color(Trial trial) {
        return new Color(
                switch (trial.contender()) {
                    case FIXED -> 0x888888;
                    case CACHED -> 0x56B4E9;
                    case THREAD_PER_TASK -> 0x0072B2;
                    case VIRTUAL -> 0x009E73;
                    case NETFLIX -> 0xCC79A7;
                    case AGENT -> trial.agentOptions().isEmpty() ? 0xD55E00 : 0xE69F00;
                });
    }
}
