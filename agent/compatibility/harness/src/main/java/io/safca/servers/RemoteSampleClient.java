package io.safca.servers;

import io.safca.testkit.Waits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Calls an RPC sample through its {@code RemoteCaller}, which has the client of the server's own version. */
final class RemoteSampleClient implements SampleClient {
    private static final Map<String, String> METHODS =
            Map.of("/health", "onHealth", "/wait", "onWait", "/fail", "onFail", "/throw", "onThrow", "/lock", "onLock");

    private final Process caller;
    private final PrintStream calls;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, CompletableFuture<Answer>> open = new ConcurrentHashMap<>();

    RemoteSampleClient(ProcessBuilder command) throws IOException {
        caller = command.start();
        calls = new PrintStream(caller.getOutputStream(), true, StandardCharsets.UTF_8);
        var reader = new Thread(this::readAnswers, "answers");
        reader.setDaemon(true);
        reader.start();
    }

    private void readAnswers() {
        try (BufferedReader answers = caller.inputReader(StandardCharsets.UTF_8)) {
            for (String line; (line = answers.readLine()) != null; ) {
                String[] words = line.split(" ", 4);
                CompletableFuture<Answer> call =
                        words[0].equals("answer") ? open.remove(Integer.valueOf(words[1])) : null;
                if (call != null) {
                    call.complete(new Answer(Answer.Status.valueOf(words[2]), words[3]));
                }
            }
        } catch (IOException closed) {
            open.values().forEach(call -> call.completeExceptionally(closed));
        }
    }

    @Override
    public CompletableFuture<Answer> call(String path) {
        int id = ids.incrementAndGet();
        var answer = new CompletableFuture<Answer>();
        open.put(id, answer);
        calls.println(id + " " + method(path) + " " + path);
        return answer.orTimeout(Waits.LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public String route(String path) {
        return "RPC /io.safca.samples.RemoteEndpoints/" + method(path);
    }

    private static String method(String path) {
        return METHODS.getOrDefault(path, "onOther");
    }

    @Override
    public void close() {
        caller.destroyForcibly();
    }
}
