package io.safca.demo.experiment;

import io.safca.demo.load.Phase;
import io.safca.demo.load.Statistics;
import java.awt.BasicStroke;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The experiment's figures for each interval, as PNG files with one line for each variant. */
final class ThesisPlots {
    /** Okabe and Ito's palette, which colour-blind readers can tell apart. */
    private static final Color[] COLORS = {
        new Color(0xD55E00), new Color(0x000000), new Color(0x0072B2), new Color(0x009E73), new Color(0xCC79A7)
    };

    private static final Marker[] MARKERS = {
        SeriesMarkers.SQUARE,
        SeriesMarkers.CROSS,
        SeriesMarkers.CIRCLE,
        SeriesMarkers.TRIANGLE_UP,
        SeriesMarkers.DIAMOND
    };
    private static final Color SHADE = new Color(0, 0, 0, 20);

    private ThesisPlots() {}

    static void bursts(List<ThesisResult> results, Path folder) throws IOException {
        plot(
                results,
                "Mean response time",
                "ms, on the thesis's clock",
                ThesisResult::meanMillis,
                folder.resolve("thesis-response.png"));
        plot(
                results,
                "Requests dropped or unanswered",
                "% of arrivals",
                (result, s) -> s.lostPercent(),
                folder.resolve("thesis-drops.png"));
        plot(
                results,
                "Threads created",
                "threads per interval",
                (result, s) -> s.newThreads(),
                folder.resolve("thesis-threads.png"));
    }

    static void deadlocks(List<ThesisResult> results, Path folder) throws IOException {
        plot(
                results,
                "Requests served around a deadlock",
                "% of arrivals",
                (result, s) -> 100 - s.lostPercent(),
                folder.resolve("thesis-deadlock.png"));
    }

    private static void plot(
            List<ThesisResult> results,
            String title,
            String unit,
            ToDoubleBiFunction<ThesisResult, Statistics> figure,
            Path file)
            throws IOException {
        XYChart chart = chart(title, unit, results.get(0));
        double highest = 1;
        for (ThesisResult result : results) {
            List<ThesisResult.Interval> intervals = result.intervals();
            double[] x = intervals.stream()
                    .mapToDouble(ThesisResult.Interval::number)
                    .toArray();
            double[] y = intervals.stream()
                    .mapToDouble(interval -> figure.applyAsDouble(result, interval.statistics()))
                    .toArray();
            chart.addSeries(result.variant().label, x, y).setLineStyle(new BasicStroke(1.5f));
            for (double value : y) {
                highest = value > highest ? value : highest;
            }
        }
        shadeTrouble(chart, results.get(0).intervals(), highest * 1.05);
        BitmapEncoder.saveBitmap(chart, file.toString(), BitmapEncoder.BitmapFormat.PNG);
    }

    private static XYChart chart(String title, String unit, ThesisResult first) {
        String trouble = first.variant().trouble.name().toLowerCase(Locale.ROOT);
        XYChart chart = new XYChartBuilder()
                .width(900)
                .height(380)
                .title(title)
                .xAxisTitle("sampling interval (shaded: " + trouble + ")")
                .yAxisTitle(unit)
                .build();
        chart.getStyler()
                .setYAxisMin(0.0)
                .setPlotGridVerticalLinesVisible(false)
                .setPlotGridLinesColor(new Color(0xDDDDDD))
                .setSeriesColors(COLORS)
                .setSeriesMarkers(MARKERS)
                .setChartBackgroundColor(Color.WHITE)
                .setLegendPosition(Styler.LegendPosition.OutsideE)
                .setLegendBorderColor(Color.WHITE)
                .setMarkerSize(7);
        return chart;
    }

    private static void shadeTrouble(XYChart chart, List<ThesisResult.Interval> intervals, double top) {
        double[] x = new double[2 * intervals.size()];
        double[] y = new double[x.length];
        for (int i = 0; i < intervals.size(); i++) {
            ThesisResult.Interval interval = intervals.get(i);
            x[2 * i] = interval.number() - 0.5;
            x[2 * i + 1] = interval.number() + 0.5;
            if (interval.phase() != Phase.Kind.CALM) {
                y[2 * i] = top;
                y[2 * i + 1] = top;
            }
        }
        chart.addSeries("shade", x, y)
                .setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Area)
                .setMarker(SeriesMarkers.NONE)
                .setLineColor(new Color(0, 0, 0, 0))
                .setFillColor(SHADE)
                .setShowInLegend(false);
    }
}
