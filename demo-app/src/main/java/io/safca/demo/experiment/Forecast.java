package io.safca.demo.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the console's {@code predict} command says of a server under a load. */
record Forecast(double meanMillis, double p99Millis, double rejectedPercent) {
    /** The pool's settings and run times come from the recording. */
    static Forecast ask(Path consoleJar, Path recording, int rate, String model)
            throws IOException, InterruptedException {
        Process console = Jars.command(
                        consoleJar,
                        "predict",
                        recording.toString(),
                        "orders",
                        "--arrival-rate=" + rate,
                        "--model=" + model,
                        "--json")
                .start();
        String output = new String(console.getInputStream().readAllBytes(), UTF_8);
        console.waitFor();
        return parse(output);
    }

    static Forecast parse(String output) throws IOException {
        return new Forecast(
                number(output, "meanResponseMillis"),
                number(output, "p99ResponseMillis"),
                100 * number(output, "rejectedRatio"));
    }

    /** Three flat numbers, among any lines of progress, are not worth a JSON library in the demo's jar. */
    private static double number(String output, String key) throws IOException {
        Matcher match = Pattern.compile('"' + key + "\": ([0-9][0-9.E-]*)").matcher(output);
        if (!match.find()) {
            throw new IOException("`safca predict` gave no " + key + ". It printed:\n" + output);
        }
        return Double.parseDouble(match.group(1));
    }
}
