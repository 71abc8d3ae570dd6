package io.safca.console.cli.plan;

import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.LoginOptions;
import io.safca.console.connection.Pause;
import io.safca.console.connection.Target;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedSample;
import io.safca.console.record.Recording;
import io.safca.console.record.RecordingReader;
import io.safca.console.text.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The options that name a real pool for {@code predict} to start from: a live one, or one in a recording. */
final class PoolSource {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "SOURCE",
            description = "A recording, or a live TARGET: a pid, a Jolokia URL or a service:jmx: URL. Without one,"
                    + " give --arrival-rate, --run-time and --threads.")
    @Nullable
    String source;

    @Parameters(index = "1", arity = "0..1", paramLabel = "POOL", description = "Its pool, if it has several.")
    @Nullable
    String pool;

    @Option(names = "--peak", description = "Take a recording's busiest 10 s, and not its mean arrival rate.")
    boolean peak;

    @Option(
            names = "--watch",
            paramLabel = "DURATION",
            description = "Count a live pool's arrivals for this long. Default: take the agent's last interval.")
    @Nullable
    Duration watch;

    @Mixin
    LoginOptions login = new LoginOptions();

    /** Null if there is no source. */
    @Nullable
    PoolHistory read(CommandSpec spec, Duration timeout) {
        boolean live = source != null && isLive(source);
        if (peak && (live || source == null)) {
            throw new ParameterException(spec.commandLine(), "--peak needs a recording for SOURCE");
        }
        if (watch != null && !live) {
            throw new ParameterException(spec.commandLine(), "--watch needs a live target for SOURCE");
        }
        if (source == null) {
            return null;
        }
        if (!live) {
            Recording recording = RecordingReader.read(Path.of(source));
            recording.warnings().forEach(warning -> SimulationOptions.tell(spec, warning));
            return choose(recording.pools(), PoolHistory::name, pool);
        }
        try (RemoteAgent agent = RemoteAgent.connect(target(spec, source), login.read(), timeout)) {
            PoolHistory history = sample(agent);
            if (watch == null) {
                SimulationOptions.tell(
                        spec, "the pool's arrival rate is that of about one second: --watch 30s is steadier.");
            }
            return history;
        }
    }

    static boolean isLive(String source) {
        return source.matches("(?i)\\d+|https?://.*|service:jmx:.*");
    }

    static Target target(CommandSpec spec, String source) {
        try {
            return Target.parse(source);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "Invalid SOURCE: " + e.getMessage(), e);
        }
    }

    private PoolHistory sample(RemoteAgent agent) {
        Function<JsonObject, String> nameOf = each -> each.get("name").getAsString();
        JsonObject first = choose(agent.pools(), nameOf, pool);
        String name = nameOf.apply(first);
        List<RecordedSample> samples = new ArrayList<>(List.of(RecordedSample.of(System.currentTimeMillis(), first)));
        if (watch != null) {
            Pause.of(watch);
            JsonObject last = choose(agent.pools(), nameOf, name);
            samples.add(RecordedSample.of(System.currentTimeMillis(), last));
        }
        return new PoolHistory(name, samples);
    }

    private static <P> P choose(List<P> pools, Function<P, String> name, @Nullable String wanted) {
        if (pools.isEmpty()) {
            throw new Failure("the source has no pool: a pool appears with its first thread");
        }
        List<P> found = pools.stream()
                .filter(pool -> wanted == null || name.apply(pool).equals(wanted))
                .toList();
        if (found.size() != 1) {
            throw new Failure((wanted == null ? "name a pool after the source" : "there is no pool '" + wanted + "'")
                    + ": the pools are " + pools.stream().map(name).collect(Collectors.joining(", ")));
        }
        return found.get(0);
    }
}
