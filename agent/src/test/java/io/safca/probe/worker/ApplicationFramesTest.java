package io.safca.probe.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ApplicationFramesTest {
    private static final StackTraceElement[] STACK = stack(
            "jdk.internal.misc.Unsafe",
            "io.safca.jdbc.ConnectionGate",
            "com.zaxxer.hikari.util.ConcurrentBag",
            "net.obscure.orm.Session",
            "com.acme.shop.Orders$$SpringCGLIB$$0",
            "com.acme.billing.Invoices",
            "org.apache.catalina.core.StandardWrapperValve");

    @Test
    void theMainClassesOrganisationWinsOverAnUnknownLibrary() {
        assertThat(new ApplicationFrames("com.acme.shop.Shop").describe(STACK))
                .isEqualTo("com.acme.billing.Invoices.run(Source.java:7)");
    }

    @Test
    void inAStandAloneServerItIsTheFirstOfNoKnownLibrary() {
        assertThat(new ApplicationFrames("org.apache.catalina.startup.Bootstrap").describe(STACK))
                .startsWith("net.obscure.orm.Session.");
    }

    @Test
    void aLibrarysOwnThreadShowsTheLibrary() {
        assertThat(new ApplicationFrames("").describe(stack("java.lang.Thread", "org.apache.kafka.Sender")))
                .startsWith("org.apache.kafka.Sender.");
    }

    @Test
    void aScheduledJobIsTheApplicationsOutermostMethod() {
        ApplicationFrames frames = new ApplicationFrames("com.acme.shop.Shop");
        StackTraceElement[] scheduled = stack(
                "com.acme.billing.Client",
                "com.acme.shop.Reports",
                "com.acme.shop.Reports$$SpringCGLIB$$0",
                "org.springframework.scheduling.support.ScheduledMethodRunnable",
                "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask",
                "com.acme.shop.NamedThread");

        assertThat(frames.scheduledJob(scheduled)).isEqualTo("Reports.run");
        assertThat(frames.scheduledJob(STACK)).isEmpty();
    }

    private static StackTraceElement[] stack(String... classes) {
        return Arrays.stream(classes)
                .map(type -> new StackTraceElement(type, "run", "Source.java", 7))
                .toArray(StackTraceElement[]::new);
    }
}
