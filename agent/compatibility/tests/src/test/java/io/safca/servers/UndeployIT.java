package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A web application leaves a stand-alone Tomcat, after its own pool and Tomcat's have borrowed threads, and its data source has been gated. */
class UndeployIT {
    private static final String APPLICATION =
            "Catalina:j2eeType=WebModule,name=//localhost/,J2EEApplication=none,J2EEServer=none";
    private static final Pattern ITS_LOADER = Pattern.compile("(?m)\\.ParallelWebappClassLoader$");

    @Test
    void itsClassLoaderIsCollectedAndItsPoolForgotten() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.TOMCAT_STANDALONE);
                SampleMBeans jmx = server.jmx()) {
            server.client().send("/report").join();
            RemoteMBean reports = jmx.pool("reports");
            reports.call("switchTo", "ELASTIC", 0L);
            jmx.pool(server.requestPool()).call("switchTo", "ELASTIC", 0L);
            server.client().clump("/report", 2 * SampleServer.THREADS);
            server.client().clump("/query", 2 * SampleServer.THREADS);
            assertThat(reports.count("ThreadsCreated")).isGreaterThan(2);
            assertThat(jmx.histogram()).containsPattern(ITS_LOADER);

            jmx.bean("Catalina:type=MBeanFactory").call("removeContext", APPLICATION);

            Waits.until(
                    "the class loader to go",
                    () -> !ITS_LOADER.matcher(jmx.histogram()).find());
            Waits.until("the pool's MBean to go", () -> !reports.exists());
        }
    }
}
