package io.safca.benchmarks.results;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.StandardChartTheme;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.Layer;

/** The look that all plots share. */
public final class Charts {
    /** Okabe and Ito's palette, which colour-blind readers can tell apart. */
    public static final Color VERMILION = new Color(0xD55E00);

    public static final Color ORANGE = new Color(0xE69F00);
    public static final Color BLUE = new Color(0x0072B2);
    public static final Color SKY_BLUE = new Color(0x56B4E9);
    public static final Color GREEN = new Color(0x009E73);
    public static final Color PURPLE = new Color(0xCC79A7);

    private static final int WIDTH = 1100;

    private Charts() {}

    /** It resets the colours and strokes of the series, so those are set afterwards. */
    public static void style(JFreeChart chart) {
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

    public static void shade(XYPlot panel, double from, double to) {
        Color shade = new Color(0xEEEEEE);
        panel.addDomainMarker(
                new IntervalMarker(from, to, shade, new BasicStroke(), shade, new BasicStroke(), 1), Layer.BACKGROUND);
    }

    public static Plot save(JFreeChart chart, int height, Path file, String description) throws IOException {
        ChartUtils.saveChartAsPNG(file.toFile(), chart, WIDTH, height);
        return new Plot(file, description);
    }
}
