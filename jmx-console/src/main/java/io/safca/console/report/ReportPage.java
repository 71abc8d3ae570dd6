package io.safca.console.report;

import static io.safca.console.predict.NumberText.count;
import static io.safca.console.predict.NumberText.millis;
import static io.safca.console.predict.NumberText.number;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import io.safca.console.advice.Advice;
import io.safca.console.advice.PoolAdvice;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.record.OutputFile;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedEvent;
import io.safca.console.record.RecordedSample;
import io.safca.console.record.Recording;
import io.safca.protocol.state.Incident;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/**
 * A recording as one HTML page. All text goes through {@link #element}, and the plots' data through Gson, which escapes
 * markup. Should either slip, the page's policy lets only its own script run, and lets nothing be fetched.
 */
public final class ReportPage {
    private static final int MOST_EVENTS = 200;

    private final Recording recording;
    private final Advice advice;
    private final StringBuilder html = new StringBuilder();

    private ReportPage(Recording recording, Advice advice) {
        this.recording = recording;
        this.advice = advice;
    }

    /** {@code target} is what the commands to paste name. */
    public static void write(OutputFile file, Recording recording, Advice advice, String target) {
        byte[] page = new ReportPage(recording, advice).render(target).getBytes(UTF_8);
        try (OutputStream out = file.open()) {
            out.write(page);
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    private String render(String target) {
        String script = PageAssets.script();
        html.append("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
                .append("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n")
                .append("<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ")
                .append("style-src 'unsafe-inline'; script-src 'sha256-" + sha256(script) + "'\">\n");
        element("title", "", "SAFCA report: " + recording.target());
        html.append("<style>").append(PageAssets.style()).append("</style>\n");
        element("h1", "", "SAFCA report");
        element(
                "p",
                "note",
                recording.target() + ", from " + time(recording.started()) + " to " + time(recording.ended())
                        + ". Times are UTC. A dashed line marks a switch of architecture, and a shaded"
                        + " stretch an incident; drag across a plot to zoom.");
        recording.warnings().forEach(warning -> element("p", "warning", warning));
        summary();
        advice(target);
        incidents();
        JsonArray data = new JsonArray();
        for (PoolAdvice recommendation : advice.pools()) {
            pool(recommendation, data.size());
            data.add(PlotData.of(recommendation.pool(), recording));
        }
        if (!events("*").isEmpty()) {
            element("h2", "", "The whole agent");
            eventTable(events("*"));
        }
        html.append("<script type=\"application/json\" id=\"data\">" + new Gson().toJson(data) + "</script>\n");
        return html.append("<script>" + script + "</script>\n</html>\n").toString();
    }

    private void summary() {
        if (advice.pools().isEmpty()) {
            element("p", "warning", "The recording has no pool. A pool appears with its first thread.");
            return;
        }
        html.append("<table class=\"list\">\n");
        row("th", "Pool", "Size", "Tasks", "Rejected", "Peak a second", "Worst p99", "Recommendation");
        for (PoolAdvice recommendation : advice.pools()) {
            PoolHistory pool = recommendation.pool();
            int size = pool.last().size();
            row(
                    "td",
                    pool.name(),
                    size >= PoolScenario.MOST_THREADS ? "no limit" : whole(size),
                    whole(pool.total(RecordedSample::submitted)),
                    whole(pool.total(RecordedSample::rejected)),
                    number(pool.peakRate()),
                    millis(pool.samples().stream()
                            .mapToDouble(RecordedSample::responseP99Millis)
                            .max()
                            .orElseThrow()),
                    recommendation.headline());
        }
        html.append("</table>\n");
    }

    private void advice(String target) {
        element("h2", "", "Advice");
        element("p", "", advice.summary());
        advice.toPaste(target).forEach((heading, lines) -> {
            element("p", "", heading);
            html.append("<pre>");
            lines.forEach(line -> element("code", "", line));
            html.append("</pre>\n");
        });
    }

    private void incidents() {
        if (!recording.incidents().isEmpty()) {
            element("h2", "", "Incidents");
        }
        for (Incident incident : recording.incidents()) {
            html.append("<div class=\"incident\">\n");
            incident.lines().forEach(line -> element("p", "", line));
            html.append("</div>\n");
        }
    }

    private void pool(PoolAdvice recommendation, int index) {
        element("h2", "", recommendation.pool().name());
        html.append("<div class=\"advice\">\n");
        element("strong", "", recommendation.headline());
        recommendation.reasons().forEach(reason -> element("p", "", reason));
        html.append("</div>\n<div class=\"plots\" id=\"plots-" + index + "\"></div>\n");
        eventTable(events(recommendation.pool().name()));
    }

    private List<RecordedEvent> events(String pool) {
        return recording.events().stream()
                .filter(event -> event.pool().equals(pool))
                .toList();
    }

    private void eventTable(List<RecordedEvent> events) {
        if (events.isEmpty()) {
            return;
        }
        html.append("<table class=\"list\">\n");
        row("th", "Time", "Who", "What", "Why");
        for (RecordedEvent event : events.subList(Math.max(0, events.size() - MOST_EVENTS), events.size())) {
            String change = (event.from().isEmpty() ? " " : " " + event.from() + " -> ") + event.to();
            row("td", time(event.time()), event.who(), event.subject() + change, event.reason());
        }
        html.append("</table>\n");
        if (events.size() > MOST_EVENTS) {
            element("p", "note", "The recording has " + count(events.size() - MOST_EVENTS, "earlier event") + ".");
        }
    }

    private void row(String tag, String... cells) {
        html.append("<tr>");
        for (String cell : cells) {
            element(tag, "", cell);
        }
        html.append("</tr>\n");
    }

    private void element(String tag, String style, String text) {
        html.append("<" + tag + (style.isEmpty() ? "" : " class=\"" + style + "\"") + ">")
                .append(text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replaceAll("[\\p{Cc}\\p{Cf}]", "&#xFFFD;"))
                .append("</" + tag + ">\n");
    }

    private static String whole(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    private static String time(long millis) {
        return Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
