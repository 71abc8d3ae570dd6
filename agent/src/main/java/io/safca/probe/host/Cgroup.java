package io.safca.probe.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.protocol.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The limits of the JVM's cgroup and of the parents that it can see, in versions 1 and 2. What cannot be read is no limit. Use
 * is read at each call. The limits take many files to find and seldom change, so they are kept for a while.
 */
public final class Cgroup {
    public static final Cgroup OWN = new Cgroup(Path.of("/"), 10 * Nanos.SECOND);

    private static final long UNKNOWN = -1;

    /** Version 1 writes "no limit" as a number near the largest long. */
    private static final long LARGEST_LIMIT = 1L << 60;

    /** What the kernel takes back before it kills. Shared memory counts as cache too, but is in none of these. */
    private static final Set<String> RECLAIMABLE_V2 = Set.of("active_file", "inactive_file", "slab_reclaimable");

    private static final Set<String> RECLAIMABLE_V1 = Set.of("total_active_file", "total_inactive_file");

    private final Path root;
    private final long keptFor;
    private volatile Folders folders = new Folders("", List.of(), List.of(), List.of());
    private volatile Limits limits = new Limits(0, Double.POSITIVE_INFINITY, List.of(), List.of());

    /** One cgroup's limit, and what all its processes use of it. */
    record Usage(long limit, long used) {}

    private record Folders(String membership, List<Path> cpu, List<Path> memory, List<Path> pids) {}

    private record Limit(long most, Path folder, String usageFile, Set<String> reclaimable) {}

    private record Limits(long keptUntil, double cores, List<Limit> memory, List<Limit> pids) {}

    /** {@code root} is the folder that holds {@code proc} and the mount points. */
    Cgroup(Path root, long keptFor) {
        this.root = root;
        this.keptFor = keptFor;
    }

    public double cores() {
        return cores(Runtime.getRuntime().availableProcessors());
    }

    /** The processors, or the smallest quota if that is less. The JDK rounds a quota up, and takes half a core for one. */
    public double cores(int processors) {
        return Math.min(processors, limits().cores);
    }

    /** Processes and threads, for each cgroup that limits them. */
    List<Usage> processes() {
        return usages(limits().pids);
    }

    /** Bytes, for each limit on them. */
    List<Usage> memory() {
        return usages(limits().memory);
    }

    private Limits limits() {
        long now = Nanos.now();
        if (now >= limits.keptUntil) {
            Folders own = folders();
            List<Limit> memory = new ArrayList<>();
            for (Path folder : own.memory) {
                addLimit(memory, folder, "memory.max", "memory.current", RECLAIMABLE_V2);
                // Past this one the kernel kills nothing, but throttles every thread.
                addLimit(memory, folder, "memory.high", "memory.current", RECLAIMABLE_V2);
                addLimit(memory, folder, "memory.limit_in_bytes", "memory.usage_in_bytes", RECLAIMABLE_V1);
            }
            List<Limit> pids = new ArrayList<>();
            for (Path folder : own.pids) {
                addLimit(pids, folder, "pids.max", "pids.current", Set.of());
            }
            limits = new Limits(now + keptFor, smallestQuota(own.cpu), memory, pids);
        }
        return limits;
    }

    private static double smallestQuota(List<Path> folders) {
        double cores = Double.POSITIVE_INFINITY;
        for (Path folder : folders) {
            String[] max = text(folder.resolve("cpu.max")).split(" ", -1);
            long quota = max.length == 2 ? number(max[0]) : number(folder, "cpu.cfs_quota_us");
            if (quota > 0) {
                long period = max.length == 2 ? number(max[1]) : number(folder, "cpu.cfs_period_us");
                cores = period > 0 ? Math.min(cores, (double) quota / period) : cores;
            }
        }
        return cores;
    }

    private static void addLimit(
            List<Limit> found, Path folder, String limitFile, String usageFile, Set<String> reclaimable) {
        long most = number(folder, limitFile);
        if (most != UNKNOWN && most <= LARGEST_LIMIT) {
            found.add(new Limit(most, folder, usageFile, reclaimable));
        }
    }

    private static List<Usage> usages(List<Limit> found) {
        List<Usage> usages = new ArrayList<>();
        for (Limit limit : found) {
            long used = number(limit.folder, limit.usageFile);
            if (used != UNKNOWN) {
                long reclaimable = limit.reclaimable.isEmpty() ? 0 : statistics(limit.folder, limit.reclaimable);
                usages.add(new Usage(limit.most, used - reclaimable));
            }
        }
        return usages;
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
