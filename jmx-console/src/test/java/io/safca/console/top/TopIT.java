package io.safca.console.top;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.application.Applications;
import io.safca.console.connection.Login;
import io.safca.console.connection.Target;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.ReconnectingAgent;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Waits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.jline.utils.ScreenTerminal;
import org.jline.utils.ScreenTerminalOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code safca top} against the built agent: on an emulated terminal, and into a pipe. */
class TopIT {

    @TempDir
    private static Path folder;

    private static ChildProcess application;

    @BeforeAll
    static void start() throws Exception {
        application = Applications.start(agent("jmx-delay=0s,include=orders"));
        await().until(() -> InProcess.run("pools", application.pid()).out().matches("(?s).*journal.*orders.*"));
    }

    @AfterAll
    static void stop() throws Exception {
        try (ChildProcess ending = application) {
            ending.assertEnds();
        }
    }

    @Test
    void keysExplainSwitchAndResumeAndQuittingRestoresTheTerminal() throws Exception {
        try (Session top = new Session(application::pid)) {
            top.expect(">journal");
            top.type("\033[Be").expect(">orders(?s).*orders is ");
            top.type("s").expect("Switch orders to:  1 HSHA  2 DTC");
            top.type("21").expect(">orders +\\w+ +DTC +pin:\\d+s");
            assertThat(InProcess.run("pools", application.pid()).out()).containsPattern("orders +ORDINARY +DTC +pin");

            top.type("ry").expect(">orders +\\w+ +HSHA +auto");
            top.type("\033").expect("threads +peak +\\d");
        }
    }

    @Test
    void aLostAgentIsShownAsSuchUntilItIsBackAndARefusalEndsNothing() throws Exception {
        ChildProcess first = Applications.start(agent("jmx-delay=0s,exclude=orders"));
        AtomicReference<String> pid = new AtomicReference<>(first.pid());
        try (first;
                Session top = new Session(pid::get)) {
            top.expect("journal(?s).*orders");
            top.type("js").expect("Switch orders to:  1 HSHA  2 DTC");
            top.type("23").expect("Failed: .*exclude");

            first.assertEnds();
            top.expect("STALE since(?s).*>orders.*Reconnecting: ");

            pid.set(application.pid());
            top.expect(">orders +\\w+ +HSHA +auto");
            top.expect("\\A(?s)(?!.*(STALE|Reconnecting)).*q quit");
        }
    }

    @Test
    void aChangeThatIsConfirmedJustBeforeQuittingIsMade() throws Exception {
        try (Session top = new Session(application::pid)) {
            top.expect(">journal");
            top.type("js23q");
        }

        assertThat(InProcess.run("resume", application.pid(), "orders").out()).contains("DTC -> HSHA");
    }

    @Test
    void aResizeRedrawsWithoutWaitingForASample() throws Exception {
        try (Session top = new Session(application::pid, Duration.ofHours(1))) {
            top.expect("THREADS");
            assertThat(top.screen.toString()).doesNotContain("STUCK");

            top.resize(Size.of(140, 10));
            top.expect("STUCK +IN/S(?s).*q quit");
        }
    }

    @Test
    void aPipeGetsPlainLinesAndClosingItEndsTheCommand() throws Exception {
        Path err = folder.resolve("top.err");
        Process top = JavaCommand.safca("top", application.pid(), "--interval=50ms", "--sort=name")
                .redirectError(err.toFile())
                .start();
        try {
            List<String> lines;
            try (BufferedReader pipe = top.inputReader()) {
                lines = pipe.lines().limit(5).toList();
            }

            assertThat(lines.get(0)).matches("TIME +VERDICT .* POOL");
            assertThat(lines.subList(1, 5)).allMatch(line -> line.matches("\\S+Z( +[!-~]+){11} (journal|orders)"));
            assertThat(top.waitFor(Waits.LIMIT.toSeconds(), TimeUnit.SECONDS)).isTrue();
            assertThat(top.exitValue()).isZero();
            assertThat(err).isEmptyFile();
        } finally {
            top.destroyForcibly();
        }
    }

    @Test
    void jsonIsALineForEachSample() {
        Outcome outcome = InProcess.run("top", application.pid(), "--json", "--count=3", "--interval=10ms");

        assertThat(outcome.exit()).isZero();
        assertThat(outcome.out().lines()).hasSize(3).allSatisfy(line -> {
            JsonObject sample = JsonParser.parseString(line).getAsJsonObject();
            assertThat(sample.keySet()).containsExactly("time", "mode", "pools");
            assertThat(sample.getAsJsonArray("pools"))
                    .map(pool -> pool.getAsJsonObject().get("name").getAsString())
                    .containsExactly("journal", "orders");
        });
    }

    /** The live view on an emulated terminal. Closing it quits, and checks that the terminal is as it was. */
    private static final class Session implements AutoCloseable {
        private final ScreenTerminal screen = new ScreenTerminal(80, 24);
        private final LineDisciplineTerminal terminal;
        private final FutureTask<Void> view;
        private final String modes;

        Session(Supplier<String> pid) throws IOException {
            this(pid, Duration.ofMillis(50));
        }

        Session(Supplier<String> pid, Duration interval) throws IOException {
            terminal = new LineDisciplineTerminal(
                    "top",
                    "xterm",
                    new ScreenTerminalOutputStream(screen, UTF_8, OutputStream.nullOutputStream()),
                    UTF_8);
            terminal.setSize(screen);
            screen.write("the shell's prompt");
            modes = terminal.getAttributes().toString();
            Supplier<RemoteAgent> connector =
                    () -> RemoteAgent.connect(Target.parse(pid.get()), new Login("safca", null), Waits.LIMIT);
            view = new FutureTask<>(
                    () -> {
                        try (ReconnectingAgent link = new ReconnectingAgent(connector)) {
                            LiveView.show(terminal, "a JVM", link, interval, PoolOrder.NAME);
                        }
                    },
                    null);
            Thread thread = new Thread(view, "top");
            thread.setDaemon(true);
            thread.start();
        }

        Session type(String keys) throws IOException {
            terminal.processInputBytes(keys.getBytes(UTF_8));
            return this;
        }

        void resize(Size size) {
            screen.setSize(size);
            terminal.setSize(screen);
            terminal.raise(Terminal.Signal.WINCH);
        }

        void expect(String regex) {
            await().untilAsserted(() -> assertThat(screen.toString()).containsPattern(regex));
        }

        @Override
        public void close() throws IOException {
            try (terminal) {
                type("q");
                assertThat(view).succeedsWithin(Waits.LIMIT);
                assertThat(screen.toString().strip()).isEqualTo("the shell's prompt");
                assertThat(terminal.getAttributes()).hasToString(modes);
            }
        }
    }
}
