package io.safca.fleetbench.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process, with both its streams in one file. */
public final class Child implements AutoCloseable {
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(90);
    private static final long POLL_MILLIS = 20;

    private final Process process;
    private final Path output;

    Child(ProcessBuilder builder, Path output) throws IOException {
        this.output = output;
        this.process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    public Process process() {
        return process;
    }

    public Path outputFile() {
        return output;
    }

    public String output() throws IOException {
        return Files.readString(output);
    }

    /** Waits until it has printed something that matches. */
    public MatchResult awaitOutput(String regex) throws IOException, InterruptedException {
        Pattern pattern = Pattern.compile(regex);
        for (long began = System.nanoTime(); ; Thread.sleep(POLL_MILLIS)) {
            boolean hopeless = !process.isAlive() || System.nanoTime() - began > LONG_ENOUGH.toNanos();
            Matcher matcher = pattern.matcher(output());
            if (matcher.find()) {
                return matcher;
            }
            if (hopeless) {
                throw new IOException("process " + process.pid() + " did not print " + regex + ", but:\n" + output());
            }
        }
    }

    public int awaitExit() throws IOException, InterruptedException {
        if (!process.waitFor(LONG_ENOUGH.toSeconds(), TimeUnit.SECONDS)) {
            throw new IOException("process " + process.pid() + " did not end. It printed:\n" + output());
        }
        return process.exitValue();
    }

    /** Sends a signal such as STOP or CONT. One that has ended gets none. */
    public void signal(String name) throws IOException, InterruptedException {
        if (process.isAlive()) {
            new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, Long.toString(process.pid()))
                    .start()
                    .waitFor();
        }
    }

    /** With SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
