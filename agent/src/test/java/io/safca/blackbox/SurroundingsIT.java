package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.safca.blackbox.programs.AwaitsHttpThreadAtExit;
import io.safca.blackbox.programs.DelayedThreadCounter;
import io.safca.blackbox.programs.StartsChildJvm;
import io.safca.blackbox.programs.ThreadCounter;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import io.safca.testkit.RemoteMBean;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which applications are launched and stopped. A program prints 5 under DTC, and 2 if it is untouched. */
class SurroundingsIT {
    private static final String LISTENING = "architecture=dtc,jmx-delay=0s,port=";

    @TempDir
    private Path folder;

    @Test
    void aChildJvmInheritsTheAgentAndDoesWithoutItsParentsPort() throws Exception {
        int port = Ports.free();
        String options = '"' + agent(LISTENING + port) + "\" \"-Djava.io.tmpdir=" + folder + '"';
        ProcessBuilder command = program(StartsChildJvm.class);
        command.environment().put("JAVA_TOOL_OPTIONS", options);
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.awaitOutput("Jolokia listens");
            jvm.tell("");
            jvm.awaitOutput("No HTTP listener: cannot listen on 127.0.0.1:" + port);
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("55");
            assertThat(folder).as("the folder of both generated passwords").isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "java.base, No HTTP listener: .*--add-modules",
        "'java.management,java.xml,jdk.httpserver', Jolokia listens"
    })
    void theApplicationIsAModule(String added, String aboutHttp) throws Exception {
        ClassFiles.copy(folder, DelayedThreadCounter.class, ThreadCounter.class);
        compile(
                "-d",
                folder.toString(),
                Files.writeString(folder.resolve("module-info.java"), "module shop {}")
                        .toString());
        try (ChildProcess jvm = ChildProcess.start(JavaCommand.java(
                agent(LISTENING + 0),
                "--add-modules=" + added,
                "-p",
                folder.toString(),
                "-m",
                "shop/" + DelayedThreadCounter.class.getName()))) {
            jvm.awaitOutput(aboutHttp);
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("5");
        }
    }

    /** The jar, the working folder, the home and the temporary folder are all on one read-only mount. */
    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource({"'', No HTTP listener: .*Read-only file system.*set password-file", "password, Jolokia listens"})
    void theFileSystemIsReadOnly(String passwordFile, String aboutHttp) throws Exception {
        assumeTrue(
                ChildProcess.run(new ProcessBuilder("sh", "-c", "unshare -rm true"))
                                .exit()
                        == 0,
                "needs a mount namespace");
        Files.writeString(folder.resolve("password"), "sesame");
        Path jar = Files.copy(Project.AGENT_JAR, folder.resolve("agent.jar"));
        ProcessBuilder command = program(
                DelayedThreadCounter.class,
                "-javaagent:" + jar + "=" + LISTENING + "0,password-file=" + passwordFile,
                "-Djava.io.tmpdir=" + folder,
                "-Duser.home=" + folder);
        String mount = "mount --bind -o ro \"$0\" \"$0\" && cd \"$0\" && exec \"$@\"";
        command.command().addAll(0, List.of("unshare", "-rm", "sh", "-c", mount, folder.toString()));
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.awaitOutput(aboutHttp);
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("5");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There is no SIGTERM there")
    void sigtermWaitsForNoLoanAndNoClient() throws Exception {
        try (Operator operator = new Operator(agent(LISTENING + 0));
                Socket client = new Socket(
                        InetAddress.getLoopbackAddress(),
                        Integer.parseInt(operator.jvm.awaitOutput("listens on http://127.0.0.1:(\\d+)")))) {
            client.getOutputStream().write("GET /jolokia/vers".getBytes(StandardCharsets.UTF_8));
            RemoteMBean pool = operator.open("orders", 2, FIXED);
            operator.application.block("orders", 6);
            pool.await("BorrowedThreads", 6);
            operator.disconnect();

            assertThat(operator.jvm.terminate()).isEqualTo(128 + 15);
            assertThat(operator.jvm.err()).doesNotContain("Exception");
            LogLines.assertNoComplaint(operator.jvm.err());
        }
    }

    /** If it stayed open, the JVM would wait 300 ms for its selector. */
    @Test
    void theListenerClosesAsTheJvmExits() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(AwaitsHttpThreadAtExit.class, agent(LISTENING + 0)))) {
            jvm.awaitOutput("Jolokia listens");
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("the selector has ended");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk8.home", "jdk11.home"})
    void anOldJvmPrintsOneLineAndRunsUntouched(String property) throws Exception {
        String home = System.getProperty(property);
        assumeTrue(home != null, "needs -D" + property);
        Path source = Project.ROOT.resolve(
                "agent/src/test/java/" + ThreadCounter.class.getName().replace('.', '/') + ".java");
        compile("--release=8", "-d", folder.toString(), source.toString());
        ProcessBuilder command =
                JavaCommand.java(agent(LISTENING + 0), "-cp", folder.toString(), ThreadCounter.class.getName());
        command.command().set(0, Path.of(home, "bin", "java").toString());
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("2");
            assertThat(jvm.err()).hasLineCount(1).contains("needs Java 17 or newer", "runs untouched");
        }
    }

    private static void compile(String... arguments) {
        String[] quietly = Stream.concat(Stream.of("-Xlint:none", "-proc:none"), Stream.of(arguments))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, quietly))
                .isZero();
    }
}
