package io.safca.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The limits of the JVM's cgroup and of the parents that it can see, in versions 1 and 2. Each call reads them afresh, since
 * they can be changed, and the process moved, while it runs. What cannot be read is no limit.
 */
final class Cgroup {
    static final Cgroup OWN = new Cgroup(Path.of("/"));

    private static final long UNKNOWN = -1;

    /** Version 1 writes "no limit" as a number near the largest long. */
    private static final long LARGEST_LIMIT = 1L << 60;

    /** What the kernel takes back before it kills. Shared memory counts as cache too, but is in none of these. */
    private static final Set<String> RECLAIMABLE_V2 = Set.of("active_file", "inactive_file", "slab_reclaimable");

    private static final Set<String> RECLAIMABLE_V1 = Set.of("total_active_file", "total_inactive_file");

    private final Path root;
    private volatile Folders folders = new Folders("", List.of(), List.of(), List.of());

    /** One cgroup's limit, and what all its processes use of it. */
    record Usage(long limit, long used) {}

    private record Folders(String membership, List<Path> cpu, List<Path> memory, List<Path> pids) {}

    /** {@code root} is the folder that holds {@code proc} and the mount points. */
    Cgroup(Path root) {
        this.root = root;
    }

    double cores() {
        return cores(Runtime.getRuntime().availableProcessors());
    }

    /** The processors, or the smallest quota if that is less. The JDK rounds a quota up, and takes half a core for one. */
    double cores(int processors) {
        double cores = processors;
        for (Path folder : folders().cpu) {
            String[] max = text(folder.resolve("cpu.max")).split(" ", -1);
            long quota = max.length == 2 ? number(max[0]) : number(folder, "cpu.cfs_quota_us");
            if (quota > 0) {
                long period = max.length == 2 ? number(max[1]) : number(folder, "cpu.cfs_period_us");
                cores = period > 0 ? Math.min(cores, (double) quota / period) : cores;
            }
        }
        return cores;
    }

    /** Processes and threads, for each cgroup that limits them. */
    List<Usage> processes() {
        List<Usage> usages = new ArrayList<>();
        for (Path folder : folders().pids) {
            addUsage(usages, folder, "pids.max", "pids.current", Set.of());
        }
        return usages;
    }

    /** Bytes, for each limit on them. Past {@code memory.high} the kernel throttles every thread, so that is one too. */
    List<Usage> memory() {
        List<Usage> usages = new ArrayList<>();
        for (Path folder : folders().memory) {
            addUsage(usages, folder, "memory.max", "memory.current", RECLAIMABLE_V2);
            addUsage(usages, folder, "memory.high", "memory.current", RECLAIMABLE_V2);
            addUsage(usages, folder, "memory.limit_in_bytes", "memory.usage_in_bytes", RECLAIMABLE_V1);
        }
        return usages;
    }

    private static void addUsage(
            List<Usage> usages, Path folder, String limitFile, String usageFile, Set<String> reclaimable) {
        long limit = number(folder, limitFile);
        if (limit != UNKNOWN && limit <= LARGEST_LIMIT) {
            long used = number(folder, usageFile);
            if (used != UNKNOWN) {
                usages.add(new Usage(limit, reclaimable.isEmpty() ? used : used - statistics(folder, reclaimable)));
            }
        }
    }

    private static long statistics(Path folder, Set<String> keys) {
        long sum = 0;
        for (String line : text(folder.resolve("memory.stat")).split("\n", -1)) {
            String[] entry = line.split(" ", -1);
            sum += entry.length == 2 && keys.contains(entry[0]) ? Math.max(0, number(entry[1])) : 0;
        }
        return sum;
    }

    /** The table of mounts may be long, so it is read only when the process has moved. */
    private Folders folders() {
        String membership = text(root.resolve("proc/self/cgroup"));
        Folders known = folders;
        if (membership.isEmpty() || membership.equals(known.membership)) {
            return known;
        }
        String mounts = text(root.resolve("proc/self/mountinfo"));
        if (mounts.isEmpty()) {
            return known;
        }
        try {
            known = new Folders(
                    membership,
                    CgroupMounts.folders(root, membership, mounts, "cpu"),
                    CgroupMounts.folders(root, membership, mounts, "memory"),
                    CgroupMounts.folders(root, membership, mounts, "pids"));
        } catch (InvalidPathException e) {
            known = new Folders(membership, List.of(), List.of(), List.of());
        }
        folders = known;
        return known;
    }

    private static long number(Path folder, String file) {
        return number(text(folder.resolve(file)));
    }

    private static long number(String text) {
        try {
            return text.isEmpty() || text.equals("max") ? UNKNOWN : Long.parseLong(text);
        } catch (NumberFormatException e) {
            return UNKNOWN;
        }
    }

    /** Empty if it cannot be read. Most of these files are absent, which is cheaper to ask than to catch. */
    private static String text(Path file) {
        try {
            return file.toFile().exists() ? new String(Files.readAllBytes(file), UTF_8).strip() : "";
        } catch (IOException | SecurityException e) {
            return "";
        }
    }
}
