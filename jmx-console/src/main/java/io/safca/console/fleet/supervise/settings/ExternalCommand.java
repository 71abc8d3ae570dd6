package io.safca.console.fleet.supervise.settings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * An operator's command: programs to run one after the other, with no shell.
 *
 * @param timeout for each of them
 * @param folder where they run
 */
public record ExternalCommand(List<List<Template>> programs, Duration timeout, Path folder) {
    private static final int OUTPUT_SHOWN = 400;

    /** Throws an {@link IllegalArgumentException} if a value is lacking or unsafe. */
    public List<List<String>> fill(Map<String, String> values) {
        return programs.stream()
                .map(program ->
                        program.stream().map(word -> word.argument(values)).toList())
                .toList();
    }

    /** Output goes to a file, since a server that a program leaves running would hold a pipe open. An interrupt kills the program. */
    public void run(List<String> program, Map<String, String> variables) throws IOException, InterruptedException {
        Path output = Files.createTempFile("safca-supervise", ".log");
        try {
            ProcessBuilder command = new ProcessBuilder(program);
            command.environment().putAll(variables);
            Process process = command.directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            process.getOutputStream().close();
            if (!awaitOrKill(process)) {
                throw new IOException(program.get(0) + " was killed after its timeout of " + timeout.toMillis() + " ms"
                        + end(output));
            }
            if (process.exitValue() != 0) {
                throw new IOException(program.get(0) + " exited with " + process.exitValue() + end(output));
            }
        } finally {
            var unused = output.toFile().delete();
        }
    }

    private boolean awaitOrKill(Process process) throws InterruptedException {
        try {
            return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private static String end(Path output) throws IOException {
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(Math.max(0, Files.size(output) - OUTPUT_SHOWN));
            String text = new String(in.readNBytes(OUTPUT_SHOWN), StandardCharsets.UTF_8).strip();
            return text.isEmpty() ? "" : ": " + text;
        }
    }
}
