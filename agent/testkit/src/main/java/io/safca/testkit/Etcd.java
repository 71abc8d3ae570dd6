package io.safca.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The command for a member of etcd, which must be on the path. */
public final class Etcd {
    private Etcd() {}

    /**
     * One of a cluster.
     *
     * @param clients its URL for clients
     * @param cluster each member's URL for the others, by name
     */
    public static ProcessBuilder member(String name, String clients, Map<String, String> cluster, Path folder) {
        String own = Objects.requireNonNull(cluster.get(name));
        String all =
                new TreeMap<>(cluster).entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
        return new ProcessBuilder(
                "etcd",
                "--name=" + name,
                "--data-dir=" + folder.resolve(name + ".etcd"),
                "--listen-client-urls=" + clients,
                "--advertise-client-urls=" + clients,
                "--listen-peer-urls=" + own,
                "--initial-advertise-peer-urls=" + own,
                "--initial-cluster=" + all);
    }

    /** A cluster of one member. */
    public static ProcessBuilder alone(String clients, Path folder) throws IOException {
        return member("only", clients, Map.of("only", "http://127.0.0.1:" + Ports.free()), folder);
    }
}
