package io.safca.probe.host;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the folders of a process's cgroup, from the texts of {@code /proc/self/cgroup} and {@code /proc/self/mountinfo}. */
final class CgroupMounts {
    private CgroupMounts() {}

    /**
     * The process's own folder for a controller, and then each parent up to the mount point. A controller that version 1
     * does not name belongs to version 2. The list is empty if no mount shows the cgroup.
     */
    static List<Path> folders(Path root, String membership, String mounts, String controller) {
        List<Path> unified = List.of();
        for (String line : membership.lines().toList()) {
            String[] fields = line.split(":", 3);
            if (fields.length == 3 && names(fields[1], controller)) {
                return mounted(root, mounts, "cgroup", controller, fields[2]);
            } else if (fields.length == 3 && fields[1].isEmpty()) {
                unified = mounted(root, mounts, "cgroup2", controller, fields[2]);
            }
        }
        return unified;
    }

    /** A line is {@code ID PARENT DEVICE ROOT POINT OPTIONS... - TYPE SOURCE OPTIONS}, with octal escapes in its paths. */
    private static List<Path> mounted(Path root, String mounts, String type, String controller, String cgroup) {
        List<Path> longest = List.of();
        for (String line : mounts.lines().toList()) {
            List<String> fields = List.of(line.split(" ", -1));
            int dash = fields.indexOf("-");
            if (dash > 4
                    && dash + 3 < fields.size()
                    && fields.get(dash + 1).equals(type)
                    && (type.equals("cgroup2") || names(fields.get(dash + 3), controller))) {
                List<Path> visible = upwards(
                        Path.of(root.toString(), fields.get(4).translateEscapes()),
                        Path.of(fields.get(3).translateEscapes()),
                        Path.of(cgroup));
                longest = visible.size() > longest.size() ? visible : longest;
            }
        }
        return longest;
    }

    /** A cgroup outside the process's cgroup namespace is written with {@code ..}, and cannot be reached. */
    private static List<Path> upwards(Path point, Path mountedCgroup, Path cgroup) {
        List<Path> folders = new ArrayList<>();
        if (cgroup.equals(cgroup.normalize())) {
            for (Path each = cgroup; each != null && each.startsWith(mountedCgroup); each = each.getParent()) {
                folders.add(point.resolve(mountedCgroup.relativize(each)));
            }
        }
        return folders;
    }

    private static boolean names(String commaSeparated, String controller) {
        return List.of(commaSeparated.split(",", -1)).contains(controller);
    }
}
