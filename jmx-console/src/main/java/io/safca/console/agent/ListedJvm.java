package io.safca.console.agent;

import java.util.List;

/**
 * A JVM on this machine that can be attached to.
 *
 * @param command its main class or jar, with the arguments
 */
public record ListedJvm(long pid, String command) {
    public static List<ListedJvm> all() {
        Attachment.requireJdk();
        return LocalJvm.list();
    }
}
