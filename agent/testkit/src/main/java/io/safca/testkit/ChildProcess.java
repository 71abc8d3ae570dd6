package io.safca.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;

/** A process whose output goes to files, so that it never blocks on a pipe. It ends with its parent JVM, at the latest. */
public final class ChildProcess implements AutoCloseable {
    private final Path out;
    private final Path err;
    private final List<Path> temporary;
    private final Process process;
    private final Thread shutdownHook;

    private ChildProcess(ProcessBuilder command, Path out, Path err, List<Path> temporary) throws IOException {
        this.out = out;
        this.err = err;
        this.temporary = temporary;
        process = command.redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .redirectErrorStream(out.equals(err))
                .start();
        shutdownHook = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(shutdownHook);
    }

    /** Keeps the two streams apart, until it is closed. */
    public static ChildProcess start(ProcessBuilder command) throws IOException {
        Path out = Files.createTempFile("child", ".out");
        Path err = Files.createTempFile("child", ".err");
        return new ChildProcess(command, out, err, List.of(out, err));
    }

    /** Writes both streams to one log, which stays. */
    public static ChildProcess start(ProcessBuilder command, Path log) throws IOException {
        return new ChildProcess(command, log, log, List.of());
    }

    /** Runs a command to its end. */
    public static Outcome run(ProcessBuilder command) throws IOException, InterruptedException {
        try (ChildProcess child = start(command)) {
            return new Outcome(child.awaitExit(), child.out(), child.err());
        }
    }

    public Process process() {
        return process;
    }

    /** Returns its process id, as a command takes it. */
    public String pid() {
        return Long.toString(process.pid());
    }

    public String out() throws IOException {
        return read(out);
    }

    public String err() throws IOException {
        return read(err);
    }

    /** Returns all that it has printed, on both streams. */
    public String output() throws IOException {
        return out.equals(err) ? out() : out() + err();
    }

    /** The file may end in the middle of a character. */
    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }

    /** Waits for a match on either stream, and returns its last group, or all of it if it has none. */
    public String awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        try {
            Waits.until(
                    regex, () -> !process.isAlive() || pattern.matcher(output()).find());
        } catch (ConditionTimeoutException e) {
            throw new IOException(failure("did not print " + regex), e);
        }
        Matcher match = pattern.matcher(output());
        if (!match.find()) {
            throw new IOException(failure("ended with status " + process.exitValue() + " before it printed " + regex));
        }
        return match.group(match.groupCount());
    }

    /** Sends a line to its input. */
    public void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Returns its exit status. */
    public int awaitExit() throws IOException, InterruptedException {
        return awaitExit(Waits.LIMIT);
    }

    public int awaitExit(Duration limit) throws IOException, InterruptedException {
        if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IOException(failure("did not end within " + limit.toSeconds() + " s"));
        }
        return process.exitValue();
    }

    /** Ends its input, and fails unless it then exits by itself with status 0. */
    public void assertEnds() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (awaitExit() != 0) {
            throw new IOException(failure("ended with status " + process.exitValue()));
        }
    }

    /** Sends SIGTERM, with its input still open, and returns its exit status. */
    public int terminate() throws IOException, InterruptedException {
        process.toHandle().destroy();
        return awaitExit();
    }

    /** Sends a signal such as STOP or CONT, unless it has ended. */
    public void signal(String name) throws IOException, InterruptedException {
        if (!process.isAlive()) {
            return;
        }
        Outcome sent = run(new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, pid()));
        if (sent.exit() != 0 && process.isAlive()) {
            throw new IOException("cannot send " + name + " to process " + pid() + ": " + sent.err());
        }
    }

    /** Sends SIGKILL, and waits for its end. Its output can still be read. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    private String failure(String what) throws IOException {
        return "process " + pid() + " " + what + ". It printed:\n" + output();
    }

    @Override
    public void close() throws IOException {
        kill();
        Runtime.getRuntime().removeShutdownHook(shutdownHook);
        for (Path file : temporary) {
            Files.deleteIfExists(file);
        }
    }
}
