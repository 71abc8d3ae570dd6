package io.safca.samples;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Calls an RPC sample with its server's own client, in a JVM of its own. For each line {@code ID METHOD PATH} of its input, it prints
 * {@code answer ID STATUS BODY}. It ends with its input.
 */
abstract class RemoteCaller {
    /** Returns the body of the answer. */
    abstract String call(String method, String path) throws Exception;

    /** Whether that is how the manual says that a late call is refused. */
    abstract boolean isRefusal(Throwable failure);

    final void run() throws IOException {
        Executor callers = Executors.newCachedThreadPool();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", 3);
            callers.execute(() -> System.out.println("answer " + words[0] + " " + answer(words[1], words[2])));
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(String method, String path) {
        try {
            return "SERVED " + call(method, path);
        } catch (Exception e) {
            return (isRefusal(e) ? "REFUSED " : "FAILED ") + e.toString().replace('\n', ' ');
        }
    }
}
