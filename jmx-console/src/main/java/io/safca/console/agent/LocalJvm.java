package io.safca.console.agent;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import javax.management.remote.JMXServiceURL;

/** A JVM on this machine, reached through the JDK's attach API. */
final class LocalJvm implements AutoCloseable {
    private static final int OLDEST_JAVA = 17;

    /** Where the agent's entry point leaves its answer. */
    private static final String OUTCOME = "io.safca.attach";

    /** For the jar's path and the options together. Given more, a JVM hangs up without a word. */
    private static final int LONGEST_ARGUMENT = 1024;

    private final Target.Pid target;
    private final VirtualMachine jvm;

    LocalJvm(Target.Pid target) {
        this.target = target;
        try {
            new LocalProcess(target).requireAttachable();
            jvm = VirtualMachine.attach(Long.toString(target.pid()));
        } catch (AttachNotSupportedException | IOException e) {
            throw new Failure(
                    "cannot attach to " + target + " (" + Failure.reason(e)
                            + "): it must run as your user, and without -XX:+DisableAttachMechanism",
                    e);
        }
    }

    /** Those that publish performance data, as all do by default, and allow attaching. */
    static List<ListedJvm> list() {
        return VirtualMachine.list().stream()
                .map(jvm -> new ListedJvm(Long.parseLong(jvm.id()), jvm.displayName()))
                .filter(jvm -> jvm.pid() != ProcessHandle.current().pid())
                .sorted(Comparator.comparingLong(ListedJvm::pid))
                .toList();
    }

    /** Starts the JVM's local JMX connector, as JConsole does. */
    JMXServiceURL connector() {
        try {
            return new JMXServiceURL(jvm.startLocalManagementAgent());
        } catch (IOException e) {
            throw new Failure(
                    target + " cannot start its JMX connector (" + Failure.reason(e) + "): use the agent's port option",
                    e);
        }
    }

    Attachment load(Path jar, String options) throws IOException {
        String java = jvm.getSystemProperties().getProperty("java.specification.version");
        if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
            throw new Failure(
                    target + " runs Java " + java + ", which is too old: the agent needs " + OLDEST_JAVA + " or newer");
        }
        if ((jar + "=" + options).getBytes(StandardCharsets.UTF_8).length > LONGEST_ARGUMENT) {
            throw new Failure("the jar's path and the options may have " + LONGEST_ARGUMENT
                    + " bytes together, which is all that a JVM takes: shorten them with globs");
        }
        try {
            jvm.loadAgent(jar.toString(), options);
        } catch (AgentLoadException | AgentInitializationException e) {
            throw new Failure(target + whyNotLoaded(Failure.reason(e), jar), e);
        }
        String outcome = jvm.getSystemProperties().getProperty(OUTCOME, "failed:see its stderr");
        String details = outcome.substring(outcome.indexOf(':') + 1);
        if (outcome.startsWith("failed")) {
            throw new Failure("the agent did not start in " + target + ": " + details);
        }
        return outcome.startsWith("started")
                ? new Attachment(true, "Attached to " + target + ". " + details)
                : new Attachment(
                        false,
                        "The agent already runs in " + target + ", and nothing was changed."
                                + (options.isEmpty() ? "" : " The options were ignored."));
    }

    private static String whyNotLoaded(String reason, Path jar) {
        if (reason.contains("EnableDynamicAgentLoading")) {
            return " has dynamic loading of agents disabled: restart it with -javaagent, or with"
                    + " -XX:+EnableDynamicAgentLoading";
        }
        if (reason.contains("JAR not found")) {
            return " cannot read " + jar + ": copy it to where that process and its user can, and name it with --agent";
        }
        return " could not load the agent (" + reason + "): see its stderr, and that it has the module java.instrument";
    }

    @Override
    public void close() throws IOException {
        jvm.detach();
    }
}
