package io.safca.console.cli;

import com.google.gson.JsonNull;
import io.safca.console.cli.ReportingCommand.Report;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import io.safca.console.top.LiveView;
import io.safca.console.top.PlainLines;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.SampleSource;
import io.safca.console.top.sample.TopSample;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.InfoCmp.Capability;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of {@code top} and {@code fleet top}, and the choice between a live view and lines. */
public final class TopOptions {
    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "1s",
            description = "The time between samples. Default: ${DEFAULT-VALUE}.")
    public Duration interval = Duration.ZERO;

    @Option(names = "--count", paramLabel = "NUMBER", description = "Print this many samples as lines, then end.")
    @Nullable
    Long count;

    @Option(names = "--plain", description = "Print lines, even to a terminal.")
    boolean plain;

    @Option(
            names = "--sort",
            paramLabel = "ORDER",
            description = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}, the worst first.")
    PoolOrder order = PoolOrder.VERDICT;

    private final PlainLines lines = new PlainLines();

    /** The source is opened once the options are known to be good. */
    public void run(ReportingCommand command, String target, Supplier<SampleSource> opener) {
        if (count != null && count < 1) {
            throw new ParameterException(command.spec.commandLine(), "--count must be 1 or more, not " + count);
        }
        try (SampleSource source = opener.get()) {
            if (command.json || plain || count != null || !showLive(target, source)) {
                printSamples(command, source);
            }
        }
    }

    public Report report(TopSample sample, boolean json) {
        return json ? new Report(sample.json(), List.of()) : new Report(JsonNull.INSTANCE, lines.next(sample, order));
    }

    /** Returns false at once if there is no terminal that can show it. */
    @SuppressWarnings("SystemConsoleNull") // It spares a pipe the loading of JLine, which decides the other cases.
    private boolean showLive(String target, SampleSource source) {
        if (System.console() == null) {
            return false;
        }
        // Left to JLine, a signal would end the JVM with the terminal still raw.
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                .nativeSignals(false)
                .graphemeCluster(false)
                .dumb(true)
                .build()) {
            if (terminal.getType().startsWith(Terminal.TYPE_DUMB)
                    || terminal.getStringCapability(Capability.cursor_address) == null) {
                return false;
            }
            LiveView.show(terminal, target, source, interval, order);
            return true;
        } catch (IOException e) {
            throw new Failure("cannot use the terminal (" + Failure.reason(e) + "): try --plain", e);
        }
    }

    private void printSamples(ReportingCommand command, SampleSource source) {
        PrintWriter out = command.spec.commandLine().getOut();
        try {
            for (long printed = 1; ; printed++) {
                long next = System.nanoTime() + TimeUnit.NANOSECONDS.convert(interval);
                Report report = report(source.sample(), command.json);
                if (command.json) {
                    out.println(Printable.jsonLine(report.json()));
                } else {
                    command.print(report);
                }
                // System.out keeps a broken pipe to itself, so the writer around it never learns of one.
                if (out.checkError() || System.out.checkError() || (count != null && printed == count)) {
                    return;
                }
                TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
