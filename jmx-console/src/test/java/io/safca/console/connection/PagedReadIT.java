package io.safca.console.connection;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.JavaCommand.safca;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagedReadIT {
    private static final int POOLS = 1050;

    @Test
    void poolsThatOneAnswerCannotHoldAreAllListed(@TempDir Path folder) throws Exception {
        Path password = Files.writeString(folder.resolve("password"), "sesame");
        try (ChildProcess jvm = ChildProcess.start(program(
                Application.class, Project.agent("jmx-delay=0s,port=0,password-file=" + password), "-Xmx64m"))) {
            String url = jvm.awaitOutput("(http://\\S+/jolokia)");
            jvm.awaitOutput("published");

            assertThat(ChildProcess.run(safca("pools", url, "--password-file=" + password, "--timeout=80s"))
                            .out()
                            .lines())
                    .filteredOn(line -> line.startsWith("tenant"))
                    .hasSize(POOLS);
            jvm.assertEnds();
        }
    }

    /** Says when all its pools have MBeans, and ends with its input. */
    public static final class Application {
        private Application() {}

        public static void main(String[] args) throws IOException, JMException, InterruptedException {
            List<ExecutorService> pools = new ArrayList<>();
            while (pools.size() < POOLS) {
                ExecutorService pool =
                        Executors.newCachedThreadPool(task -> new Thread(null, task, "tenant-1", 256 * 1024));
                pool.execute(() -> {});
                pools.add(pool);
            }
            ObjectName all = new ObjectName("safca:type=Pool,*");
            while (ManagementFactory.getPlatformMBeanServer()
                            .queryNames(all, null)
                            .size()
                    < POOLS) {
                Thread.sleep(50);
            }
            System.out.println("published");
            System.in.readAllBytes();
            pools.forEach(ExecutorService::shutdown);
        }
    }
}
