package io.safca.probe.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.probe.host.Cgroup.Usage;
import io.safca.protocol.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CgroupTest {
    private static final int PROCESSORS = 8;

    private FakeCgroups system;

    @BeforeEach
    void makeRoot(@TempDir Path root) {
        system = new FakeCgroups(root);
    }

    @ParameterizedTest
    @CsvSource({
        "50000 100000, max 100000, 0.5",
        "150000 100000, max 100000, 1.5",
        "max 100000, 12500 50000, 0.25",
        "400000 100000, 250000 100000, 2.5",
        "1600000 100000, max 100000, 8",
        "max 100000, max 100000, 8",
        "50000 0, garbage, 8"
    })
    void theSmallestQuotaCountsUnrounded(String own, String parent, double cores) throws IOException {
        system.unified("/system.slice/shop.service")
                .file("system.slice/shop.service/cpu.max", own)
                .file("system.slice/cpu.max", parent)
                .file("system.slice/other.service/cpu.max", "1000 100000");

        assertThat(system.cgroup().cores(PROCESSORS)).isEqualTo(cores);
    }

    @Test
    void eachVisibleParentHasItsOwnLimitAndUse() throws IOException {
        system.unified("/a/b/c")
                .file("a/b/c/pids.max", 100)
                .file("a/b/c/pids.current", 10)
                .file("a/b/pids.max", "max")
                .file("a/b/pids.current", 20)
                .file("a/pids.max", 500)
                .file("a/pids.current", 490);

        assertThat(system.cgroup().processes()).containsExactly(new Usage(100, 10), new Usage(500, 490));
    }

    @Test
    void pageCacheIsNoUseButSharedMemoryIs() throws IOException {
        system.unified("/")
                .file("memory.max", 1000)
                .file("memory.high", 995)
                .file("memory.current", 990)
                .file(
                        "memory.stat",
                        "anon 300\nfile 680\nshmem 80\ninactive_file 400\nactive_file 200\nslab_reclaimable 10");

        assertThat(system.cgroup().memory()).containsExactly(new Usage(1000, 380), new Usage(995, 380));
    }

    @Test
    void aContainerOfVersionOneSeesItsOwnCgroupAtTheMountPoint() throws IOException {
        system.process("""
                        5:cpuset:/docker/f00
                        4:memory:/docker/f00
                        3:cpu,cpuacct:/docker/f00
                        2:pids:/docker/f00/jvm
                        0::/""", """
                        40 30 0:1 /docker/f00 /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset
                        41 30 0:2 /docker/f00 /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct
                        42 30 0:3 /docker/f00 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory
                        43 30 0:4 /docker/f00 /sys/fs/cgroup/pids ro - cgroup cgroup rw,pids
                        44 30 0:5 / /sys/fs/cgroup/unified ro - cgroup2 cgroup2 rw""")
                .file("cpu,cpuacct/cpu.cfs_quota_us", 30_000)
                .file("cpu,cpuacct/cpu.cfs_period_us", 100_000)
                .file("memory/memory.limit_in_bytes", 1000)
                .file("memory/memory.usage_in_bytes", 900)
                .file("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 300\ntotal_active_file 100")
                .file("pids/jvm/pids.max", 64)
                .file("pids/jvm/pids.current", 30);
        Cgroup cgroup = system.cgroup();

        assertThat(cgroup.cores(PROCESSORS)).isEqualTo(0.3);
        assertThat(cgroup.memory()).containsExactly(new Usage(1000, 500));
        assertThat(cgroup.processes()).containsExactly(new Usage(64, 30));
    }

    @Test
    void versionOneWritesNoLimitAsANumber() throws IOException {
        system.process("1:cpu,memory:/", "41 30 0:2 / /sys/fs/cgroup rw - cgroup none rw,cpu,memory")
                .file("cpu.cfs_quota_us", -1)
                .file("cpu.cfs_period_us", 100_000)
                .file("memory.limit_in_bytes", 9223372036854771712L)
                .file("memory.usage_in_bytes", 900);

        assertThat(system.cgroup().cores(PROCESSORS)).isEqualTo(PROCESSORS);
        assertThat(system.cgroup().memory()).isEmpty();
    }

    @Test
    void namesMayHoldSpacesColonsAndBackslashes() throws IOException {
        system.process(
                        "0::/my\\x2dpod/cri:f00",
                        "30 24 0:26 /my\\134x2dpod /sys/fs/cgroup/v\\0402 rw - cgroup2 none rw")
                .file("v 2/cri:f00/cpu.max", "50000 100000");

        assertThat(system.cgroup().cores(PROCESSORS)).isEqualTo(0.5);
    }

    @ParameterizedTest
    @CsvSource({"/../other, /", "/ours, /theirs", "/ours-too, /ours"})
    void theLimitsOfAnotherCgroupDoNotCount(String own, String mounted) throws IOException {
        system.process("0::" + own, "30 24 0:26 " + mounted + " /sys/fs/cgroup rw - cgroup2 none rw")
                .file("cpu.max", "50000 100000");

        assertThat(system.cgroup().cores(PROCESSORS)).isEqualTo(PROCESSORS);
    }

    @Test
    void aChangedLimitAndAMovedProcessAreFollowed() throws IOException {
        Cgroup cgroup = system.unified("/a").file("a/cpu.max", "50000 100000").cgroup();
        assertThat(cgroup.cores(PROCESSORS)).isEqualTo(0.5);

        system.file("a/cpu.max", "75000 100000");
        assertThat(cgroup.cores(PROCESSORS)).isEqualTo(0.75);

        system.unified("/b").file("b/cpu.max", "200000 100000");
        assertThat(cgroup.cores(PROCESSORS)).isEqualTo(2);
    }

    @Test
    void useIsReadAfreshWhileTheLimitsAreKept() throws IOException {
        system.unified("/").file("pids.max", 100).file("pids.current", 10);
        Cgroup cgroup = new Cgroup(system.root(), Nanos.NEVER);
        assertThat(cgroup.processes()).containsExactly(new Usage(100, 10));

        system.file("pids.max", 200).file("pids.current", 20);
        assertThat(cgroup.processes()).containsExactly(new Usage(100, 20));
    }

    @Test
    void aSystemWithNoCgroupsHasNoLimits() {
        assertThat(system.cgroup().cores(PROCESSORS)).isEqualTo(PROCESSORS);
        assertThat(system.cgroup().memory()).isEmpty();
        assertThat(system.cgroup().processes()).isEmpty();
    }
}
