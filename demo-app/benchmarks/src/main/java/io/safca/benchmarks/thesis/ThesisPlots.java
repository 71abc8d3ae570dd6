package io.safca.benchmarks.thesis;

import io.safca.benchmarks.results.Charts;
import io.safca.benchmarks.results.Plot;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.RequestSummary;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The experiment's figures for each interval, with one line for each variant. */
record ThesisPlots(List<ThesisResult> results, Path folder) {
    private static final List<Color> COLORS =
            List.of(Charts.VERMILION, Color.BLACK, Charts.BLUE, Charts.GREEN, Charts.PURPLE);

    static List<Plot> draw(List<ThesisResult> results, Path folder) throws IOException {
        List<Plot> plots = new ArrayList<>();
        var bursts = new ThesisPlots(ThesisResult.meeting(Variant.Trouble.BURST, results), folder);
        if (!bursts.results.isEmpty()) {
            plots.add(bursts.plot(
                    "response", "Mean response time", "ms, on the thesis's clock", ThesisResult::meanMillis));
            plots.add(bursts.plot(
                    "drops",
                    "Requests dropped or unanswered",
                    "% of arrivals",
                    (result, requests) -> requests.lostPercent()));
            plots.add(bursts.plot(
                    "threads", "Threads created", "threads per interval", (result, requests) -> requests.newThreads()));
        }
        var deadlocks = new ThesisPlots(ThesisResult.meeting(Variant.Trouble.DEADLOCK, results), folder);
        if (!deadlocks.results.isEmpty()) {
            plots.add(deadlocks.plot(
                    "deadlock",
                    "Requests served around a deadlock",
                    "% of arrivals",
                    (result, requests) -> 100 - requests.lostPercent()));
        }
        return plots;
    }

    private Plot plot(String name, String title, String unit, ToDoubleBiFunction<ThesisResult, RequestSummary> figure)
            throws IOException {
        var lines = new XYSeriesCollection();
        for (ThesisResult result : results) {
            var line = new XYSeries(result.variant().label);
            result.intervals()
                    .forEach(interval ->
                            line.add(interval.number(), figure.applyAsDouble(result, interval.statistics())));
            lines.addSeries(line);
        }
        String trouble = results.get(0).variant().trouble.name().toLowerCase(Locale.ROOT);
        var intervals = new NumberAxis("sampling interval (shaded: " + trouble + ")");
        intervals.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        var panel = new XYPlot(lines, intervals, new NumberAxis(unit), new XYLineAndShapeRenderer());
        var chart = new JFreeChart(title, panel);
        Charts.style(chart);
        for (int i = 0; i < results.size(); i++) {
            panel.getRenderer().setSeriesPaint(i, COLORS.get(i));
        }
        results.get(0).intervals().stream()
                .filter(interval -> interval.phase() != LoadPhase.PhaseKind.CALM)
                .forEach(interval -> Charts.shade(panel, interval.number() - 0.5, interval.number() + 0.5));
        return Charts.save(chart, 420, folder.resolve("thesis-" + name + ".png"), title + ", in each interval");
    }
}
