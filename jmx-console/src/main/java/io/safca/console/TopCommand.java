package io.safca.console;

import io.safca.console.connection.Failure;
import io.safca.console.connection.RemoteAgent;
import io.safca.console.top.LiveView;
import io.safca.console.top.Order;
import io.safca.console.top.PlainLines;
import io.safca.console.top.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.InfoCmp.Capability;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "top",
        description = {
            "Watch the pools live, and explain or switch one with a key.",
            "Into a pipe or a file, it prints a line for each pool at each interval."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca top 4242",
            "  safca top http://127.0.0.1:8778 --password-file safca.password --sort p99",
            "  safca top 4242 --interval 5s | grep FAULTY",
            "  safca top 4242 --json --count 60 > minute.jsonl"
        })
final class TopCommand extends AgentCommand {
    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "1s",
            description = "The time between samples. Default: ${DEFAULT-VALUE}.")
    Duration interval = Duration.ZERO;

    @Option(names = "--count", paramLabel = "NUMBER", description = "Print this many samples as lines, then end.")
    @Nullable
    Long count;

    @Option(names = "--plain", description = "Print lines, even to a terminal.")
    boolean plain;

    @Option(
            names = "--sort",
            paramLabel = "ORDER",
            description = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}, the worst first.")
    Order order = Order.VERDICT;

    private final PlainLines lines = new PlainLines();

    @Override
    public void run() {
        if (count != null && count < 1) {
            throw new ParameterException(spec.commandLine(), "--count must be 1 or more, not " + count);
        }
        if (json || plain || count != null || !showLive()) {
            printSamples();
        }
    }

    /** One sample. */
    @Override
    Report ask(RemoteAgent agent) {
        Sample sample = Sample.take(agent);
        return new Report(sample.json(), json ? List.of() : lines.next(sample, order));
    }

    /** Returns false at once if there is no terminal that can show it. */
    @SuppressWarnings("SystemConsoleNull") // It spares a pipe the loading of JLine, which decides the other cases.
    private boolean showLive() {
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
            LiveView.show(terminal, target.toString(), this::openAgent, interval, order);
            return true;
        } catch (IOException e) {
            throw new Failure("cannot use the terminal (" + Failure.reason(e) + "): try --plain", e);
        }
    }

    private void printSamples() {
        PrintWriter out = spec.commandLine().getOut();
        try (RemoteAgent agent = openAgent()) {
            for (long printed = 1; ; printed++) {
                long next = System.nanoTime() + TimeUnit.NANOSECONDS.convert(interval);
                Report report = ask(agent);
                if (json) {
                    out.println(Printable.jsonLine(report.json()));
                } else {
                    print(report);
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
