package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.sleep;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Says which commit two pools have come back with, and then commits the next ones as fast as it can, saying each. */
public final class Committer {
    private Committer() {}

    public static void main(String[] args) throws JMException {
        Programs.failOnUncaughtExceptions();
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        List<Integer> found = new ArrayList<>();
        for (String pool : List.of("left", "right")) {
            Executors.newFixedThreadPool(2, named(pool)).execute(() -> {});
        }
        ObjectName manager = new ObjectName("safca:type=Manager");
        for (String pool : List.of("left", "right")) {
            ObjectName name = new ObjectName("safca:type=Pool,name=" + pool);
            while (!server.isRegistered(name) || !server.isRegistered(manager)) {
                sleep(1);
            }
            found.add((Integer) server.getAttribute(name, "Ceiling"));
        }
        System.out.println("found " + found.get(0) + " " + found.get(1));
        // Long records make checkpoints frequent, so that some kills fall into one.
        String padding = "*".repeat(2000);
        for (int next = found.get(0) + 1; next < found.get(0) + 4000; next++) {
            String script = "left:ceiling=" + next + "; right" + padding + ":ceiling=" + next;
            server.invoke(manager, "reconfigure", new Object[] {script}, new String[] {String.class.getName()});
            System.out.println("saved " + next + ".");
        }
    }
}
