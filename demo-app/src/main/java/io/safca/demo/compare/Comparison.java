package io.safca.demo.compare;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.RequestSummary;
import io.safca.demo.server.ServerSettings;
import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The same load against the same jar twice: bare, then with the agent. */
public record Comparison(
        Jars jars, String agentOptions, ServerSettings settings, ArrivalSchedule schedule, Protocol protocol) {
    private static final int LOG_LINES_SHOWN = 8;

    public void run(PrintWriter out) throws IOException, InterruptedException {
        introduce(out);
        out.append("without the agent ").flush();
        LoadRun bare = load(List.of(), out);
        out.append("with the agent    ").flush();
        LoadRun managed = load(List.of(jars.javaagent(agentOptions)), out);

        out.println();
        out.println("The agent logged:");
        managed.log().stream().limit(LOG_LINES_SHOWN).forEach(line -> out.println("  " + line));
        if (managed.log().size() > LOG_LINES_SHOWN) {
            out.println("  (and " + (managed.log().size() - LOG_LINES_SHOWN) + " more)");
        }
        for (LoadPhase.PhaseKind kind : kindsToReport()) {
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

    private LoadRun load(List<String> jvmArguments, PrintWriter out) throws IOException, InterruptedException {
        ProcessBuilder java = JavaCommand.on(JavaCommand.THIS_JDK, jvmArguments);
        // A user may set the agent's options in the environment too.
        java.environment().putAll(System.getenv());
        try (var server = ServerProcess.start(java, jars.demo(), settings)) {
            return LoadRun.run(server, settings, schedule, protocol, new Progress(out));
        }
    }

    /** Bursts and deadlocks; if the load has neither, whatever it has. */
    private List<LoadPhase.PhaseKind> kindsToReport() {
        List<LoadPhase.PhaseKind> all =
                schedule.phases().stream().map(LoadPhase::kind).distinct().toList();
        List<LoadPhase.PhaseKind> trouble = all.stream()
                .filter(kind -> kind == LoadPhase.PhaseKind.BURST || kind == LoadPhase.PhaseKind.DEADLOCK)
                .toList();
        return trouble.isEmpty() ? all : trouble;
    }

    private static ResultTable sideBySide(LoadPhase.PhaseKind kind, RequestSummary bare, RequestSummary managed) {
        record ComparedFigure(String name, Function<RequestSummary, String> cell) {}
        var table = new ResultTable("During the " + kind, "without the agent", "with the agent");
        for (ComparedFigure row : List.of(
                new ComparedFigure("requests", s -> Cells.count(s.sent())),
                new ComparedFigure("served", s -> share(s.served(), s)),
                new ComparedFigure("dropped", s -> share(s.dropped(), s)),
                new ComparedFigure("unanswered", s -> Cells.count(s.unanswered())),
                new ComparedFigure("mean response", s -> Cells.millis(s.meanMillis())),
                new ComparedFigure("p99 response", s -> Cells.millis(s.p99Millis())),
                new ComparedFigure("new threads", s -> Cells.count(s.newThreads())))) {
            table.row(row.name(), row.cell().apply(bare), row.cell().apply(managed));
        }
        return table;
    }

    private static String share(int count, RequestSummary of) {
        return Cells.count(count) + " (" + Cells.percent(100.0 * count / of.sent()) + ")";
    }
}
