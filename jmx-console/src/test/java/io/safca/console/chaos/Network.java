package io.safca.console.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Hosts on one bridge, each a network namespace with its own name and firewall. The JVM that makes them is on the bridge too, and
 * is never cut off.
 */
final class Network {
    /** JVMs with process ids of their own would take other JVMs' files in {@code /tmp} for stale ones. */
    static final String NO_PERF_DATA = "-XX:-UsePerfData";

    private static final String MARK = "CHAOS_ISOLATED";

    private final List<String> hosts;

    /**
     * Gives a command a network, mounts and process ids of its own, for which it needs no privilege. Whatever it makes or starts
     * ends with it, and nothing reaches the machine's network.
     */
    static ProcessBuilder isolated(ProcessBuilder command) {
        command.command()
                .addAll(0, List.of("unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"));
        command.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        command.environment().merge("PATH", ":/usr/sbin:/sbin", String::concat);
        command.environment().put(MARK, "true");
        return command;
    }

    Network(List<String> hosts, Path folder) throws IOException, InterruptedException {
        assertThat(System.getenv(MARK)).as("this JVM is isolated").isNotNull();
        this.hosts = hosts;
        Path names = Files.writeString(
                folder.resolve("hosts"),
                hosts.stream()
                        .map(host -> address(host) + " " + host + "\n")
                        .collect(Collectors.joining("", "127.0.0.1 localhost\n", "")));
        run(new ProcessBuilder("sh", "-ec", """
                mount --bind "$0" /etc/hosts
                mount -t tmpfs none /run
                ip link set lo up
                ip link add name hub up type bridge
                ip address add 10.0.0.254/24 dev hub
                """, names.toString()));
        for (String host : hosts) {
            run(new ProcessBuilder("sh", "-ec", """
                    ip netns add $0
                    ip link add name $0 up master hub type veth peer name eth0 netns $0
                    ip -n $0 address add $1/24 dev eth0
                    ip -n $0 link set eth0 up
                    ip -n $0 link set lo up
                    """, host, address(host)));
        }
    }

    String address(String host) {
        return "10.0.0." + (hosts.indexOf(host) + 1);
    }

    /** The process that is started is the command's own, so it takes signals. */
    static ProcessBuilder on(String host, ProcessBuilder command) {
        String named = "hostname $0 && exec \"$@\"";
        command.command().addAll(0, List.of("ip", "netns", "exec", host, "unshare", "--uts", "sh", "-c", named, host));
        return command;
    }

    /** The host hears nothing from those others, which still hear it. */
    void deafen(String host, Collection<String> others) throws IOException, InterruptedException {
        drop(host, "input", "saddr", others);
    }

    void cut(String host, Collection<String> others) throws IOException, InterruptedException {
        deafen(host, others);
        drop(host, "postrouting", "daddr", others);
    }

    private void drop(String host, String hook, String field, Collection<String> others)
            throws IOException, InterruptedException {
        String addresses = others.stream().map(this::address).collect(Collectors.joining(", "));
        nft(
                host,
                "add table ip faults; add chain ip faults at_%1$s { type filter hook %1$s priority 0; }; add rule ip faults at_%1$s ip %2$s { %3$s } drop"
                        .formatted(hook, field, addresses));
    }

    void heal(String host) throws IOException, InterruptedException {
        nft(host, "flush ruleset");
    }

    private static void nft(String host, String rules) throws IOException, InterruptedException {
        run(on(host, new ProcessBuilder("nft", rules)));
    }

    /** It fails the run unless the command succeeds. */
    static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Outcome outcome = ChildProcess.run(command);
        assertThat(outcome.exit()).as("%s: %s", command.command(), outcome).isZero();
        return outcome.out();
    }
}
