package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import jdk.jfr.consumer.RecordingFile;
import jdk.management.jfr.FlightRecorderMXBean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderIT {
    @Test
    void aRecordingThatStartsLaterHasSwitchesChangesAndVerdicts(@TempDir Path folder) throws Exception {
        try (Operator operator = new Operator(agent("policy=manual"))) {
            RemoteMBean pool = operator.open("orders", 2, FIXED);
            FlightRecorderMXBean recorder =
                    ManagementFactory.getPlatformMXBean(pool.server(), FlightRecorderMXBean.class);
            long recording = recorder.newRecording();
            recorder.startRecording(recording);
            operator.manager.call("reconfigure", "orders:architecture=lf; orders:ceiling=9");
            operator.application.submit("orders", 2, 300);

            Path file = folder.resolve("run.jfr");
            await().pollInterval(Duration.ofMillis(200)).untilAsserted(() -> {
                long copy = recorder.cloneRecording(recording, true);
                recorder.copyTo(copy, file.toString());
                recorder.closeRecording(copy);
                assertThat(RecordingFile.readAllEvents(file))
                        .filteredOn(event -> event.getEventType().getName().startsWith("safca."))
                        .map(event -> String.join(
                                " ",
                                event.getEventType().getName(),
                                event.getString("pool"),
                                event.getString("from"),
                                event.getString("to")))
                        .contains("safca.Switch orders HSHA LF", "safca.Change orders 8x 9")
                        .anyMatch(event -> event.startsWith("safca.Verdict orders IDLE "));
            });
        }
    }
}
