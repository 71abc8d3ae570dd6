package io.safca.startup;

import io.safca.export.FleetMetrics;
import io.safca.http.HttpStarter;
import io.safca.log.Log;
import io.safca.protocol.config.HttpSettings;
import io.safca.protocol.config.LogTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The agent's listener with no agent behind it: it serves the MBeans that a console has published of its fleet. */
public final class FleetListener {
    private FleetListener() {}

    /**
     * Called by name from the entry point. Listens for the life of the JVM, and returns Jolokia's URL.
     *
     * @param options as the agent's are named, and {@code password} for one that is in no file
     * @param snapshot gives the fleet's, for a scrape
     */
    public static String open(Map<String, String> options, Supplier<String> snapshot) throws IOException {
        HttpSettings settings = new HttpSettings(
                Objects.requireNonNull(options.get("host")),
                Integer.parseInt(Objects.requireNonNull(options.get("port"))),
                path(options.get("password-file")),
                path(options.get("keystore")),
                path(options.get("keystore-password-file")),
                Boolean.parseBoolean(options.get("plain-http")));
        return HttpStarter.open(
                settings,
                options.get("password"),
                () -> FleetMetrics.scrape(snapshot.get()),
                Log.to(new LogTarget.Stderr()));
    }

    private static @Nullable Path path(@Nullable String file) {
        return file == null ? null : Path.of(file);
    }
}
