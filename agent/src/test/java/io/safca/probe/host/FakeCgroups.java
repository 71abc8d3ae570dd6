package io.safca.probe.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that stands for the root of a Linux file system, as far as cgroups go. */
record FakeCgroups(Path root) {
    /** One hierarchy of version 2, all of it visible. */
    FakeCgroups unified(String cgroup) throws IOException {
        return process("0::" + cgroup, "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw");
    }

    FakeCgroups process(String membership, String mounts) throws IOException {
        Path proc = Files.createDirectories(root.resolve("proc/self"));
        Files.writeString(proc.resolve("cgroup"), membership + "\n");
        Files.writeString(proc.resolve("mountinfo"), "24 1 8:1 / / rw - ext4 /dev/sda1 rw\n" + mounts + "\n");
        return this;
    }

    /** The path is below {@code /sys/fs/cgroup}. */
    FakeCgroups file(String path, Object contents) throws IOException {
        Path file = root.resolve("sys/fs/cgroup").resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, contents + "\n");
        return this;
    }

    Cgroup cgroup() {
        return new Cgroup(root, 0);
    }
}
