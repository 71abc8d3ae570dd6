package io.safca.console.cli.fleet;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.supervise.Supervisor;
import io.safca.console.fleet.supervise.SupervisorLog;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "supervise",
        description = "Tell a sick node from a busy fleet, and advise or make restarts, additions and removals.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet supervise --nodes nodes.txt supervise.yaml",
            "  safca fleet supervise --nodes nodes.txt supervise.yaml --rounds 1",
            "  safca fleet supervise --nodes nodes.txt supervise.yaml --act --json"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FleetSuperviseCommand extends FleetSubcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The probes, limits and commands, in YAML.")
    Path file;

    @Option(names = "--act", description = "Run the commands. Without it, they are only advised.")
    boolean act;

    @Option(names = "--rounds", paramLabel = "NUMBER", description = "Stop after so many rounds.")
    long rounds = Long.MAX_VALUE;

    @Override
    public void run() {
        Report last = report();
        write(last.json(), last.lines());
    }

    /** Prints the rounds as they come, and returns the closing line. */
    @Override
    protected Report report() {
        if (rounds < 1) {
            throw new ParameterException(spec.commandLine(), "--rounds must be 1 or more, not " + rounds);
        }
        Fleet fleet = openFleet();
        long done = 0;
        try (var supervisor =
                new Supervisor(SupervisorSettings.read(file), fleet, act, new SupervisorLog(this::write))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(supervisor)));
            for (; done < rounds && !outputClosed(); done++) {
                supervisor.round();
            }
            int failed = supervisor.finish();
            if (failed > 0) {
                throw new Failure(failed + " of the actions failed");
            }
        } catch (IOException e) {
            throw new Failure("cannot close the balancer's log (" + e + ")", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        JsonObject end = new JsonObject();
        end.addProperty("time", System.currentTimeMillis());
        end.addProperty("type", "end");
        end.addProperty("rounds", done);
        return new Report(end, List.of("Stopped after round " + done + "."));
    }

    /** An action that is cut short could leave its node drained, which no later run would notice. */
    private static void finish(Supervisor supervisor) {
        try {
            var unused = supervisor.finish();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(JsonElement entry, List<String> lines) {
        if (json) {
            spec.commandLine().getOut().println(Printable.jsonLine(entry));
        } else {
            print(new Report(entry, lines));
        }
    }

    /** System.out keeps a broken pipe to itself, so the writer around it never learns of one. */
    private boolean outputClosed() {
        return spec.commandLine().getOut().checkError() || System.out.checkError();
    }
}
