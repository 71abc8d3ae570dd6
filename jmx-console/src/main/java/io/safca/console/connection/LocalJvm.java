package io.safca.console.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.management.remote.JMXServiceURL;

/** Finds the JMX connector of a JVM on this machine, as JConsole does. */
final class LocalJvm {
    /** The mask of caught signals, in hex, with the bit of signal 3 set. */
    private static final Pattern CATCHES_SIGQUIT = Pattern.compile("(?m)^SigCgt:\\s*\\p{XDigit}*[4-7c-f]$");

    private LocalJvm() {}

    static JMXServiceURL connectorOf(Target.Pid target) {
        if (ProcessHandle.of(target.pid()).isEmpty()) {
            throw new Failure("there is no " + target + ": `jcmd -l` lists the JVMs on this machine");
        }
        String pid = Long.toString(target.pid());
        try {
            if (!isJvm(pid)) {
                throw new Failure(target + " is not a running JVM: `jcmd -l` lists the JVMs on this machine");
            }
            VirtualMachine jvm = VirtualMachine.attach(pid);
            try {
                return new JMXServiceURL(jvm.startLocalManagementAgent());
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | IOException e) {
            throw new Failure(
                    "cannot attach to " + target + " (" + Failure.reason(e)
                            + "): run safca as the user who owns it, or use its Jolokia or JMX URL",
                    e);
        }
    }

    /**
     * Attaching sends SIGQUIT, which kills most other programs, and a JVM that has only begun to start. The JDK's list
     * misses JVMs that run without shared performance data, so Linux is asked too.
     */
    private static boolean isJvm(String pid) throws IOException {
        if (VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(pid))) {
            return true;
        }
        Path process = Path.of("/proc", pid);
        if (!Files.exists(process.resolve("maps"))) {
            return false;
        }
        String status = Files.readString(process.resolve("status"), ISO_8859_1);
        boolean isThread = !status.contains("\nTgid:\t" + pid + "\n");
        return !isThread
                && CATCHES_SIGQUIT.matcher(status).find()
                && Files.readString(process.resolve("maps"), ISO_8859_1).contains("/libjvm.so");
    }
}
