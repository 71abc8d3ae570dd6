package io.safca.console.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the operating system says of a process, before it is attached to. Attaching sends SIGQUIT, which kills most other
 * programs and a JVM that has only begun to start, and makes one that has attaching disabled print a thread dump.
 */
record LocalProcess(Target.Pid target) {
    private static final String LIST_THEM = ": `safca attach` lists the JVMs on this machine";

    /** The mask of caught signals, in hex, with the bit of signal 3 set. */
    private static final Pattern CATCHES_SIGQUIT = Pattern.compile("(?m)^SigCgt:\\s*\\p{XDigit}*[4-7c-f]$");

    private static final Pattern DISABLE_ATTACH = Pattern.compile("-XX:([+-])DisableAttachMechanism");

    void requireAttachable() throws IOException {
        ProcessHandle.Info process = ProcessHandle.of(target.pid())
                .orElseThrow(() -> new Failure("there is no " + target + LIST_THEM))
                .info();
        Optional<String> us = ProcessHandle.current().info().user();
        if (process.user().isPresent() && !process.user().equals(us) && !us.equals(Optional.of("root"))) {
            throw ownedBy("another user, " + process.user().get());
        }
        // The JDK's list misses JVMs that run without shared performance data, so Linux is asked about those.
        if (LocalJvm.list().stream().anyMatch(jvm -> jvm.pid() == target.pid())) {
            return;
        }
        try {
            if (!isJvm()) {
                throw new Failure(target + " is not a running JVM" + LIST_THEM);
            }
            if (disablesAttach()) {
                throw new Failure(target + " has attaching disabled by -XX:+DisableAttachMechanism: restart it without"
                        + " that, or with -javaagent and the port option");
            }
        } catch (AccessDeniedException e) {
            throw ownedBy("another user");
        }
    }

    private Failure ownedBy(String owner) {
        return new Failure(target + " belongs to " + owner + ": run safca as that user");
    }

    private boolean isJvm() throws IOException {
        if (!Files.exists(file("maps"))) {
            return false;
        }
        String status = read("status");
        boolean isThread = !status.contains("\nTgid:\t" + target.pid() + "\n");
        return !isThread
                && CATCHES_SIGQUIT.matcher(status).find()
                && read("maps").contains("/libjvm.so");
    }

    /** The command line overrules variables such as {@code JAVA_TOOL_OPTIONS}. */
    private boolean disablesAttach() throws IOException {
        List<String> signs = DISABLE_ATTACH
                .matcher(read("environ") + read("cmdline"))
                .results()
                .map(flag -> flag.group(1))
                .toList();
        return !signs.isEmpty() && signs.get(signs.size() - 1).equals("+");
    }

    private String read(String name) throws IOException {
        return Files.readString(file(name), ISO_8859_1);
    }

    private Path file(String name) {
        return Path.of("/proc", Long.toString(target.pid()), name);
    }
}
