package io.safca.samples.incidents;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Appends a line of JSON to a file every second, and whenever the agent's verdict has changed. It has a thread of its own,
 * since a service in trouble answers no request.
 */
@Component
class ReadingsFile implements ApplicationRunner {
    private static final int POLLS_A_SECOND = 10;

    private final Path file;
    private final Callers callers;
    private final JsonMapper json;

    ReadingsFile(@Value("${readings.file}") String file, Callers callers, JsonMapper json) {
        this.file = Path.of(file);
        this.callers = callers;
        this.json = json;
    }

    @Override
    public void run(ApplicationArguments arguments) {
        var thread = new Thread(this::keepWriting, "readings");
        thread.setDaemon(true);
        thread.start();
    }

    private void keepWriting() {
        try {
            String written = "";
            for (long poll = 0; ; poll++) {
                String verdict = verdict();
                if (poll % POLLS_A_SECOND == 0 || !verdict.equals(written)) {
                    Files.writeString(
                            file,
                            json.writeValueAsString(reading(verdict)) + "\n",
                            StandardOpenOption.CREATE,
                            StandardOpenOption.APPEND);
                    written = verdict;
                }
                Thread.sleep(1000 / POLLS_A_SECOND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (JMException e) {
            throw new IllegalStateException("cannot read the verdict", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Of Tomcat's requests, on either kind of thread. Without the agent it is empty, and JMX is not started. */
    private static String verdict() throws JMException {
        for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
            for (ObjectName pool : server.queryNames(new ObjectName("safca:type=Pool,name=*"), null)) {
                String name = pool.getKeyProperty("name");
                if (name.startsWith("http-nio-") || name.equals("tomcat-virtual")) {
                    return (String) server.getAttribute(pool, "Verdict");
                }
            }
        }
        return "";
    }

    private Map<String, Object> reading(String verdict) throws IOException {
        return Map.of(
                "epochMillis",
                System.currentTimeMillis(),
                "verdict",
                verdict,
                "databaseCallers",
                callers.database.takePeak(),
                "partnerCallers",
                callers.partner.takePeak(),
                "cpuCallers",
                callers.cpu.takePeak(),
                "threads",
                ManagementFactory.getThreadMXBean().getThreadCount(),
                "heapBytes",
                survivingBytes(),
                "residentBytes",
                residentBytes());
    }

    /** What has survived a collection. The rest of the heap only tells how long ago the last one was. */
    private static long survivingBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool ->
                        pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }

    private static long residentBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
