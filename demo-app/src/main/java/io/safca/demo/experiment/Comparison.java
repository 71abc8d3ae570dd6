package io.safca.demo.experiment;

import io.safca.demo.load.Phase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.Schedule;
import io.safca.demo.load.Statistics;
import io.safca.demo.server.ServerSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The same load against the same jar twice: bare, then with the agent. */
public record Comparison(
        Jars jars, String agentOptions, ServerSettings settings, Schedule schedule, Protocol protocol) {
    private static final int LOG_LINES_SHOWN = 8;

    public void run(PrintWriter out) throws IOException, InterruptedException {
        introduce(out);
        out.append("without the agent ").flush();
        Trial bare = trial(List.of(), out);
        out.append("with the agent    ").flush();
        Trial managed = trial(List.of(jars.javaagent(agentOptions)), out);

        out.println();
        out.println("The agent logged:");
        managed.log().stream().limit(LOG_LINES_SHOWN).forEach(line -> out.println("  " + line));
        if (managed.log().size() > LOG_LINES_SHOWN) {
            out.println("  (and " + (managed.log().size() - LOG_LINES_SHOWN) + " more)");
        }
        for (Phase.Kind kind : kindsToReport()) {
            out.println();
            sideBySide(kind, bare.trace().during(kind), managed.trace().during(kind))
                    .print(out);
        }
    }

    private void introduce(PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Server: %d threads, a queue of %d, %d ms a request.%n",
                settings.threads(),
                settings.queue(),
                settings.serviceTime().toMillis());
        List<String> phases = schedule.phases().stream()
                .map(phase -> String.format(
                        Locale.ROOT,
                        "%s %.0f s at %.0f/s",
                        phase.kind(),
                        phase.length().toMillis() / 1e3,
                        phase.rate()))
                .toList();
        out.println("Load over " + protocol + ": " + String.join(", ", phases) + ".");
        out.println(Progress.LEGEND);
        out.println();
    }

    private Trial trial(List<String> jvmArguments, PrintWriter out) throws IOException, InterruptedException {
        return Trial.run(jars.demo(), jvmArguments, settings, schedule, protocol, new Progress(out));
    }

    /** Bursts and deadlocks; if the load has neither, whatever it has. */
    private List<Phase.Kind> kindsToReport() {
        List<Phase.Kind> all =
                schedule.phases().stream().map(Phase::kind).distinct().toList();
        List<Phase.Kind> trouble = all.stream()
                .filter(kind -> kind == Phase.Kind.BURST || kind == Phase.Kind.DEADLOCK)
                .toList();
        return trouble.isEmpty() ? all : trouble;
    }

    private static Table sideBySide(Phase.Kind kind, Statistics bare, Statistics managed) {
        record Row(String name, Function<Statistics, String> cell) {}
        var table = new Table("During the " + kind, "without the agent", "with the agent");
        for (Row row : List.of(
                new Row("requests", s -> Table.count(s.sent())),
                new Row("served", s -> share(s.served(), s)),
                new Row("dropped", s -> share(s.dropped(), s)),
                new Row("unanswered", s -> Table.count(s.unanswered())),
                new Row("mean response", s -> Table.millis(s.meanMillis())),
                new Row("p99 response", s -> Table.millis(s.p99Millis())),
                new Row("new threads", s -> Table.count(s.newThreads())))) {
            table.row(row.name(), row.cell().apply(bare), row.cell().apply(managed));
        }
        return table;
    }

    private static String share(int count, Statistics of) {
        return Table.count(count) + " (" + Table.percent(100.0 * count / of.sent()) + ")";
    }
}
