package io.safca.console.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The style and the script that a report carries within it. */
final class PageAssets {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private static final String STYLE = """
            body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 1240px; margin: 2em auto; padding: 0 1em; }
            h1 { margin-bottom: 0; }
            h2 { margin: 1.6em 0 .3em; padding-top: .8em; border-top: 1px solid #d5dae1; }
            h2, td, p { overflow-wrap: anywhere; }
            table { border-collapse: collapse; }
            .list { width: 100%; }
            .list th, .list td { text-align: left; vertical-align: top; padding: .3em 1em .3em 0; border-bottom: 1px solid #e6e9ee; }
            .list td:not(:last-child) { min-width: 6em; }
            pre { padding: .5em 1em; background: #f3f4f6; white-space: pre-wrap; overflow-wrap: anywhere; }
            .note { color: #566070; }
            .warning, .advice, .incident { padding: .5em 1em; border-left: 4px solid #0072b2; background: #f0f6fb; margin: .8em 0; }
            .warning, .incident { border-color: #d55e00; background: #fdf3ec; }
            .advice p, .incident p { margin: .2em 0; }
            .incident p:first-child { font-weight: 600; }
            .plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 1em; }
            .plots > div { min-width: 0; }
            .uplot .u-title { font-size: 15px; }
            .uplot .u-legend { font-size: 12px; }
            @media (max-width: 50em) {
              .list, .list tbody { display: block; }
              .list tr { display: flex; flex-wrap: wrap; padding: .3em 0; border-bottom: 1px solid #e6e9ee; }
              .list tr:has(th) { display: none; }
              .list tr td[data-name] { min-width: 0; padding-block: 0; border: 0; }
              .list td:first-child { font-weight: 600; }
              .list td:first-child, .list td:last-child { width: 100%; }
              .list td:not(:first-child)::before { content: attr(data-name) ": "; color: #566070; }
            }
            """;

    /** Application text reaches it only as data, and it puts that only on a canvas. */
    private static final String SCRIPT = """
            const colours = ["#0072b2", "#009e73", "#d55e00", "#cc79a7"];
            const markSwitches = switches => plot => {
              const {ctx, bbox} = plot, ratio = devicePixelRatio;
              ctx.save();
              ctx.strokeStyle = ctx.fillStyle = "#566070";
              ctx.lineWidth = ratio;
              ctx.setLineDash([4 * ratio, 3 * ratio]);
              ctx.font = `${11 * ratio}px sans-serif`;
              ctx.textAlign = "center";
              ctx.textBaseline = "bottom";
              let free = 0;
              for (const {time, to} of switches) {
                const x = plot.valToPos(time, "x", true), half = ctx.measureText(to).width / 2;
                if (x < bbox.left || x > bbox.left + bbox.width) continue;
                ctx.beginPath();
                ctx.moveTo(x, bbox.top);
                ctx.lineTo(x, bbox.top + bbox.height);
                ctx.stroke();
                if (x - half > free) {
                  ctx.fillText(to, x, bbox.top - 2 * ratio);
                  free = x + half + 4 * ratio;
                }
              }
              ctx.restore();
            };
            const shadeIncidents = incidents => ({ctx, bbox, valToPos}) => {
              ctx.save();
              ctx.fillStyle = "#d55e0022";
              for (const {from, to} of incidents) {
                const left = Math.max(bbox.left, valToPos(from, "x", true));
                const right = Math.min(bbox.left + bbox.width, valToPos(to, "x", true));
                if (right >= left) ctx.fillRect(left, bbox.top, Math.max(2, right - left), bbox.height);
              }
              ctx.restore();
            };
            // On a narrow screen a cell carries its column's name.
            for (const cell of document.querySelectorAll(".list td")) {
              cell.dataset.name = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
            }
            JSON.parse(document.getElementById("data").textContent).forEach((pool, index) => {
              for (const [title, series] of Object.entries(pool.charts)) {
                const box = document.getElementById(`plots-${index}`).appendChild(document.createElement("div"));
                const size = () => ({width: box.clientWidth, height: 220});
                const plot = new uPlot({
                  ...size(), title,
                  padding: [18, 24, 0, 0],
                  tzDate: seconds => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
                  cursor: {sync: {key: `pool-${index}`}},
                  scales: {y: {range: (_, low, high) => [0, high * 1.05 || 1]}},
                  axes: [{space: 70, size: 30, values: "{HH}:{mm}:{ss}"}, {size: 58}],
                  series: [{value: "{YYYY}-{MM}-{DD} {HH}:{mm}:{ss}"},
                    ...Object.keys(series).map((label, i) => ({label, stroke: colours[i], width: 1.5, points: {show: false}}))],
                  hooks: {drawClear: [shadeIncidents(pool.incidents)], draw: [markSwitches(pool.switches)]},
                }, [pool.times, ...Object.values(series)], box);
                new ResizeObserver(() => plot.setSize(size())).observe(box);
              }
            });
            """;

    private PageAssets() {}

    static String style() {
        return uPlot("dist/uPlot.min.css") + STYLE;
    }

    /** With uPlot's licence, which must go wherever its code does. */
    static String script() {
        return ("/*\n" + uPlot("LICENSE") + "\n*/\n" + uPlot("dist/uPlot.iife.min.js") + SCRIPT).replace("\r", "");
    }

    private static String uPlot(String file) {
        try (InputStream in = PageAssets.class.getResourceAsStream(UPLOT + file)) {
            return new String(
                    Objects.requireNonNull(in, "the jar lacks " + UPLOT + file).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
