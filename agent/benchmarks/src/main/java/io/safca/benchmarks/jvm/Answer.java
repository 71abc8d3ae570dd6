package io.safca.benchmarks.jvm;

import com.google.gson.Gson;

/** How a measured JVM hands its result to the {@link Launcher}: as JSON, on the last line of stdout. */
public final class Answer {
    private Answer() {}

    /** Prints the result and ends the JVM, whatever its threads are still doing. */
    public static void give(Object result) {
        System.out.println(new Gson().toJson(result));
        Runtime.getRuntime().halt(0);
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
