package io.safca.pool.source;

import java.util.List;

/** Tells the tasks that a known server gives its pool from those that the application gives it too. */
public final class ServerTasks {
    private static final List<String> PACKAGES = List.of(
            "org.apache.tomcat.",
            "org.apache.coyote.",
            "org.eclipse.jetty.",
            "io.undertow.",
            "org.xnio.",
            "sun.net.httpserver.");

    private ServerTasks() {}

    public static boolean includes(Object task) {
        String type = task.getClass().getName();
        for (int i = 0; i < PACKAGES.size(); i++) {
            if (type.startsWith(PACKAGES.get(i))) {
                return true;
            }
        }
        return false;
    }
}
