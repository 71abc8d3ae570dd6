package io.safca.benchmarks.results;

import io.safca.benchmarks.jvm.Platform;
import io.safca.testkit.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that measures, prints its figures, and publishes them if the run was the one that its page describes. */
public abstract class BenchmarkCommand implements Callable<Integer> {
    private static final Set<String> ALWAYS_NEUTRAL = Set.of("--results", "--java");

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Option(
            names = {"--results", "--out"},
            paramLabel = "FOLDER",
            description = "For results, logs and plots, if not demo-app/benchmarks/target/results/NAME.")
    @Nullable
    Path results;

    private final ResultsPage page;
    private final Set<String> neutral;

    /** @param neutral the options, and the labels of the parameters, that do not change what a region measures */
    protected BenchmarkCommand(ResultsPage page, String... neutral) {
        this.page = page;
        this.neutral = Set.of(neutral);
    }

    /** The name of its folder of results. */
    protected String name() {
        return spec.name();
    }

    protected final Path folder() throws IOException {
        Path folder = results != null ? results : Project.ROOT.resolve("demo-app/benchmarks/target/results/" + name());
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw new IOException("cannot create the folder " + folder + " (" + e + ")", e);
        }
    }

    protected final Path log(String name) throws IOException {
        return Files.createDirectories(folder().resolve("logs")).resolve(name + ".log");
    }

    /** Where progress goes. */
    protected final PrintWriter progress() {
        return spec.commandLine().getErr();
    }

    protected final void print(String markdown) {
        spec.commandLine().getOut().append('\n').append(markdown).flush();
    }

    protected final void report(String region, Platform platform, String markdown) throws IOException {
        report(region, platform, markdown, List.of());
    }

    protected final void report(String region, Platform platform, String markdown, List<Plot> plots)
            throws IOException {
        report(region, "These figures were measured on " + platform + ".\n\n" + markdown, plots);
    }

    /** Prints a text that names its platform, and rewrites its region unless an argument has narrowed or changed the run. */
    protected final void report(String region, String text, List<Plot> plots) throws IOException {
        print(text);
        List<String> changes = spec.commandLine().getParseResult().matchedArgs().stream()
                .map(argument -> argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel())
                .filter(name -> !ALWAYS_NEUTRAL.contains(name) && !neutral.contains(name))
                .distinct()
                .toList();
        if (changes.isEmpty()) {
            page.rewrite(region, text, plots);
            progress().println("Rewrote the region " + region + " of " + page.file() + ".");
        } else {
            leavePage("the run was changed by " + String.join(", ", changes));
        }
    }

    protected final void leavePage(String reason) {
        progress().println(page.file() + " stays as it is, because " + reason + ".");
    }
}
