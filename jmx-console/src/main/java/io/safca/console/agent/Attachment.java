package io.safca.console.agent;

import io.safca.console.connection.CallTimeout;
import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The outcome of loading the agent into a running JVM.
 *
 * @param started false if it ran there already
 */
public record Attachment(boolean started, String message) {
    public static Attachment load(Target.Pid target, Path jar, String options, Duration timeout) {
        requireJdk();
        return new CallTimeout(target, timeout).await(() -> {
            try (LocalJvm jvm = new LocalJvm(target)) {
                return jvm.load(jar, options);
            }
        });
    }

    /** Comes before any use of {@link LocalJvm}, which cannot be linked otherwise. */
    static void requireJdk() {
        if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw new Failure(
                    "this Java runtime has no module jdk.attach: to reach a JVM by its pid, run safca on a JDK");
        }
    }
}
