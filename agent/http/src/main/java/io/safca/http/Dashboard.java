package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The dashboard's files, from the jar. A path is only ever looked up in this list. */
final class Dashboard {
    private static final String OWN = "io/safca/dashboard/";
    private static final String CHARTS = "META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Map<String, String> MEDIA_TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private static final Map<String, String> FILES = Map.of(
            "/", OWN + "index.html",
            "/icon.svg", OWN + "icon.svg",
            "/style.css", OWN + "style.css",
            "/main.js", OWN + "main.js",
            "/agent.js", OWN + "agent.js",
            "/views.js", OWN + "views.js",
            "/charts.js", OWN + "charts.js",
            "/series.js", OWN + "series.js",
            "/uplot.js", CHARTS + "uPlot.iife.min.js",
            "/uplot.css", CHARTS + "uPlot.min.css");

    private Dashboard() {}

    static Optional<HttpReply> file(String path) throws IOException {
        String resource = FILES.get(path);
        if (resource == null) {
            return Optional.empty();
        }
        try (InputStream in =
                Objects.requireNonNull(Dashboard.class.getClassLoader().getResourceAsStream(resource))) {
            String type = Objects.requireNonNull(MEDIA_TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)));
            return Optional.of(new HttpReply(HttpURLConnection.HTTP_OK, type, new String(in.readAllBytes(), UTF_8)));
        }
    }
}
