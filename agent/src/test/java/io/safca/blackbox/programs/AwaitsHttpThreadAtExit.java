package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.sleep;

import java.io.IOException;

/** Exits when its input ends, but not before the thread of the JDK's HTTP server has ended. */
public final class AwaitsHttpThreadAtExit {
    private AwaitsHttpThreadAtExit() {}

    public static void main(String[] args) throws IOException {
        System.in.readAllBytes();
        Thread selector = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("HTTP-Dispatcher"))
                .findFirst()
                .orElseThrow();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            while (selector.isAlive()) {
                sleep(5);
            }
            System.out.print("the selector has ended");
        }));
    }
}
