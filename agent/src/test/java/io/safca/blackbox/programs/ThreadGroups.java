package io.safca.blackbox.programs;

import java.io.IOException;

/** When its input ends, prints how many threads its own group has, and then the group and name of every thread. */
public final class ThreadGroups {
    private ThreadGroups() {}

    public static void main(String[] args) throws IOException {
        System.in.readAllBytes();
        System.out.println("active " + Thread.activeCount());
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            ThreadGroup group = thread.getThreadGroup();
            if (group != null) {
                System.out.println(group.getName() + ": " + thread.getName());
            }
        }
    }
}
