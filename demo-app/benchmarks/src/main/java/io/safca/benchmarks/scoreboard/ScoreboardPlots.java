package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.results.Charts;
import io.safca.benchmarks.results.Plot;
import io.safca.benchmarks.scoreboard.trial.Contender;
import io.safca.benchmarks.scoreboard.trial.TimeSeries;
import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import io.safca.benchmarks.scoreboard.workload.TaskPlan;
import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.statistics.descriptive.Mean;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Draws a board's scores as bars, and some of its rows over time. */
record ScoreboardPlots(ScoreTable board) {
    private static final Set<ScoreboardRow> OVER_TIME =
            Set.of(ScoreboardRow.BURST, ScoreboardRow.THRASH, ScoreboardRow.HANG, ScoreboardRow.SHIFTING);
    private static final double STEP_SECONDS = TimeSeries.STEP_NANOS / 1e9;

    /** Draws into a folder for the board's scale, below the results. */
    List<Plot> draw(Path results) throws IOException {
        Path folder = Files.createDirectories(
                results.resolve("plots").resolve(board.scale().slug()));
        List<Plot> plots = new ArrayList<>();
        plots.add(Charts.save(scores(), 460, folder.resolve("scoreboard-scores.png"), "The scores as bars"));
        for (ScoreboardRow row : board.rows()) {
            if (OVER_TIME.contains(row)) {
                plots.add(Charts.save(
                        timeLine(row),
                        620,
                        folder.resolve("scoreboard-" + row + ".png"),
                        "Throughput and threads over time on " + row));
            }
        }
        return plots;
    }

    private JFreeChart scores() {
        DefaultCategoryDataset scores = new DefaultCategoryDataset();
        for (String label : board.labels()) {
            for (ScoreboardRow row : board.rows()) {
                scores.addValue(
                        board.entry(row, label)
                                .map(entry -> 100 * entry.score())
                                .orElse(null),
                        label,
                        row.toString());
            }
        }
        JFreeChart chart =
                ChartFactory.createBarChart("Scoreboard: " + board.scale(), null, "Tasks finished in time (%)", scores);
        Charts.style(chart);
        chart.getCategoryPlot().getRangeAxis().setRange(0, 102);
        chart.getCategoryPlot().getDomainAxis().setLowerMargin(0.01);
        chart.getCategoryPlot().getDomainAxis().setUpperMargin(0.01);
        BarRenderer bars = (BarRenderer) chart.getCategoryPlot().getRenderer();
        bars.setItemMargin(0.05);
        for (ScoreboardRow row : board.rows()) {
            for (ContenderRuns entry : board.entries(row)) {
                bars.setSeriesPaint(scores.getRowIndex(entry.trial().label()), color(entry.trial()));
            }
        }
        return chart;
    }

    /** Tasks and threads, as means over the seeds, with the calm start shaded. */
    private JFreeChart timeLine(ScoreboardRow row) {
        List<ContenderRuns> entries = board.entries(row);
        XYSeriesCollection tasks = new XYSeriesCollection();
        XYSeriesCollection threads = new XYSeriesCollection();
        for (ContenderRuns entry : entries) {
            tasks.addSeries(line(entry.trial().label(), entry, TimeSeries::inTime, 1 / STEP_SECONDS));
            threads.addSeries(line(entry.trial().label(), entry, ScoreboardPlots::drawableThreads, 1));
        }
        ContenderRuns fullest = Collections.max(
                entries, Comparator.comparingInt(entry -> entry.runs().size()));
        tasks.addSeries(line("offered", fullest, TimeSeries::offered, 1 / STEP_SECONDS));

        LogAxis count = new LogAxis("Threads");
        count.setSmallestValue(1);
        count.setTickUnit(new NumberTickUnit(1, NumberFormat.getIntegerInstance(Locale.ROOT), 9));
        count.setNumberFormatOverride(NumberFormat.getIntegerInstance(Locale.ROOT));
        count.setRange(1, Math.max(120, 1.5 * threads.getRangeUpperBound(false)));
        XYPlot above = panel(tasks, new NumberAxis("Tasks a second finished in time"));
        XYPlot below = panel(threads, count);
        NumberAxis time = new NumberAxis("Seconds (tasks by their arrival; the shaded calm start is not scored)");
        time.setRange(0, TaskPlan.scoredUntil(row, board.scale()) / 1e9);
        CombinedDomainXYPlot both = new CombinedDomainXYPlot(time);
        both.setGap(14);
        both.add(above, 3);
        both.add(below, 2);
        JFreeChart chart = new JFreeChart(row + ": " + board.scale(), both);
        Charts.style(chart);

        for (XYPlot panel : List.of(above, below)) {
            Charts.shade(panel, 0, TaskPlan.scoredFrom(board.scale()) / 1e9);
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
    private XYSeries line(String name, ContenderRuns entry, Function<TimeSeries, List<Integer>> values, double factor) {
        int steps = entry.runs().get(0).series().offered().size();
        int merged = TimeSeries.steps(2 * board.scale().runNanos());
        XYSeries line = new XYSeries(name);
        for (int step = 0; step + merged <= steps; step += merged) {
            int first = step;
            double[] window = entry.runs().stream()
                    .flatMap(run -> values.apply(run.series()).subList(first, first + merged).stream())
                    .mapToDouble(Integer::doubleValue)
                    .toArray();
            line.add(
                    (step + merged / 2.0) * STEP_SECONDS,
                    factor * Mean.of(window).getAsDouble());
        }
        return line;
    }

    /** A logarithmic axis has no zero. */
    private static List<Integer> drawableThreads(TimeSeries series) {
        return series.threads().stream().map(count -> Math.max(1, count)).toList();
    }

    private static XYPlot panel(XYSeriesCollection lines, ValueAxis axis) {
        XYPlot panel = new XYPlot(lines, null, axis, new XYLineAndShapeRenderer(true, false));
        panel.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        return panel;
    }

    private static Color color(Trial trial) {
        return switch (trial.contender()) {
            case FIXED -> Color.GRAY;
            case CACHED -> Charts.SKY_BLUE;
            case THREAD_PER_TASK -> Charts.BLUE;
            case VIRTUAL -> Charts.GREEN;
            case NETFLIX -> Charts.PURPLE;
            case AGENT -> trial.agentOptions().isEmpty() ? Charts.VERMILION : Charts.ORANGE;
        };
    }
}
