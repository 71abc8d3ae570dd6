package io.safca.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every black-box test rests on these failures being reported. */
class ChildProcessTest {
    /** Prints on both streams, and exits with the status in a property once its input ends. */
    static final class Program {
        public static void main(String[] args) throws IOException {
            System.out.println("port 42");
            System.err.println("a warning");
            System.in.readAllBytes();
            System.exit(Integer.getInteger("status", 0));
        }
    }

    @Test
    void aBadExitStatusFailsWithWhatWasPrinted() throws Exception {
        try (ChildProcess child = ChildProcess.start(JavaCommand.program(Program.class, "-Dstatus=3"))) {
            assertThat(child.awaitOutput("port (\\d+)\\R")).isEqualTo("42");
            assertThatThrownBy(child::assertEnds).hasMessageContainingAll("status 3", "port 42", "a warning");
            assertThat(child.out()).doesNotContain("a warning");
            assertThatThrownBy(() -> child.awaitOutput("ready")).hasMessageContaining("before it printed ready");
        }
    }

    @Test
    void closingEndsTheProcessAndKeepsItsLog(@TempDir Path folder) throws Exception {
        ChildProcess child = ChildProcess.start(JavaCommand.program(Program.class), folder.resolve("log"));
        try (child) {
            child.awaitOutput("a warning");
        }
        assertThat(child.process().isAlive()).isFalse();
        assertThat(folder.resolve("log")).content().contains("port 42", "a warning");
    }
}
