package io.safca.console.application;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import java.io.IOException;
import java.util.stream.Stream;

/** Starts the applications of this package, each of which says when it is ready. */
public final class Applications {
    private Applications() {}

    /** The {@link SampleApplication}. */
    public static ChildProcess start(String... flags) throws IOException {
        return start(SampleApplication.class, flags);
    }

    public static ChildProcess start(Class<?> main, String... flags) throws IOException {
        return start(JavaCommand.program(
                main, Stream.concat(Stream.of("-Xmx256m"), Stream.of(flags)).toArray(String[]::new)));
    }

    public static ChildProcess start(ProcessBuilder command) throws IOException {
        ChildProcess application = ChildProcess.start(command);
        application.awaitOutput("(?m)^ready");
        return application;
    }
}
