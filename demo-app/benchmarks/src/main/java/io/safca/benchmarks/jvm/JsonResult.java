package io.safca.benchmarks.jvm;

import com.google.gson.Gson;
import java.util.List;

/** How a measured JVM hands its result to the benchmark: as JSON, on the last line of stdout. */
public final class JsonResult {
    private JsonResult() {}

    /** Prints the result and ends the JVM, whatever its threads are still doing. */
    public static void give(Object result) {
        System.out.println(new Gson().toJson(result));
        Runtime.getRuntime().halt(0);
    }

    public static <T> T read(String stdout, Class<T> type) {
        List<String> lines = stdout.lines().toList();
        return new Gson().fromJson(lines.get(lines.size() - 1), type);
    }

    /** Makes a failure on any thread end the JVM, so that it cannot pass for a poor result. */
    public static void failOnUncaughtException() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            System.err.println("Failed on thread " + thread.getName());
            failure.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        });
    }
}
