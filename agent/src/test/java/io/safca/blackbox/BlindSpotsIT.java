package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.locationOf;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.safca.blackbox.programs.OddServers;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.Logger;

/** Servers that the agent cannot manage go on serving, and it says so once. A later Jetty is played by one with a class or a member renamed. */
class BlindSpotsIT {
    @TempDir
    private Path folder;

    @Tag("slow")
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "the executor has no place for a hook, startThread, is not managed: .* this version of its thread pool",
        "the adapter fails to link, _threads, is not managed: .* this version of its thread pool",
        "the hook's class is missing, org/eclipse/jetty/server/Server, is not managed in full: .* late=refuse",
        "the hook's method is missing, handle, is not managed in full: .* late=refuse",
        "the advice fails to link, getHttpURI, is not managed in full: .* late=refuse"
    })
    void aVersionThatIsNotKnown(String flaw, String member, String words) throws Exception {
        assumeFalse(System.getProperty("java.home").equals(System.getProperty("other.jdk")), "one JDK is enough");
        StringJoiner classPath = new StringJoiner(File.pathSeparator)
                .add(locationOf(Logger.class).toString());
        for (Class<?> type : List.of(Server.class, HttpField.class, EndPoint.class, Callback.class)) {
            classPath.add(renaming(member, locationOf(type)).toString());
        }
        Path programs = locationOf(OddServers.class);
        String handler = OddServers.class.getName().replace('.', '/') + "$Jetty.class";
        Files.createDirectories(folder.resolve(handler).getParent());
        Files.write(folder.resolve(handler), renaming(member, Files.readAllBytes(programs.resolve(handler))));
        classPath.add(folder.toString()).add(programs.toString());

        try (Operator operator = new Operator(JavaCommand.java(
                "-Xmx128m", agent(""), "-Dserver=jetty", "-cp", classPath.toString(), OddServers.class.getName()))) {
            assertSaidOnce(
                    operator,
                    (flaw.contains("class") ? "Jetty " : "Jetty 12\\.[\\d.]+ ") + words + ".* Use a version that .*");
        }
    }

    @Test
    void aServerWithNoPool() throws Exception {
        try (Operator operator = httpServer("no-executor")) {
            assertSaidOnce(
                    operator, "HttpServer is not managed: it runs requests on threads such as HTTP-Dispatcher, .*");
        }
    }

    @Test
    void aGuardedRequestPoolUntilItIsIncluded() throws Exception {
        try (Operator operator = httpServer("caller-runs")) {
            assertSaidOnce(
                    operator, "HttpServer is not managed: its request pool web .*CallerRunsPolicy.* include=web.");

            operator.manager.call("reconfigure", "web:mode=manage");

            Waits.await().untilAsserted(() -> assertThat(blindSpots(operator)).isEmpty());
        }
    }

    @Test
    void aCachedPoolThatAlsoRunsOtherWorkIsNoBlindSpot() throws Exception {
        try (Operator operator = httpServer("shared-cached")) {
            RemoteMBean pool = operator.pool("shared");
            pool.await("Kind", "NOT_LENDABLE");
            pool.await("Verdict", "IDLE");

            assertThat(blindSpots(operator)).isEmpty();
        }
    }

    private static Operator httpServer(String style) throws Exception {
        return new Operator(JavaCommand.program(OddServers.class, "-Xmx128m", agent(""), "-Dserver=" + style));
    }

    private static void assertSaidOnce(Operator operator, String regex) throws IOException {
        String line = operator.jvm.awaitOutput("WARN safca - (.* is not managed.*)\\R");
        assertThat(line).matches(regex);
        assertThat(blindSpots(operator)).containsExactly(line);
        assertThat(operator.jvm.err()).containsOnlyOnce("is not managed");
    }

    private static String[] blindSpots(Operator operator) throws IOException {
        return (String[]) operator.manager.get("BlindSpots");
    }

    private Path renaming(String member, Path jar) throws IOException {
        Path altered = folder.resolve(jar.getFileName());
        try (JarFile in = new JarFile(jar.toFile());
                JarOutputStream out = new JarOutputStream(Files.newOutputStream(altered))) {
            for (JarEntry entry : Collections.list(in.entries())) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                out.putNextEntry(new JarEntry(entry.getName().replace(member + ".class", member + "Renamed.class")));
                out.write(entry.getName().endsWith(".class") ? renaming(member, bytes) : bytes);
            }
        }
        return altered;
    }

    private static byte[] renaming(String member, byte[] type) {
        Remapper renamer = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String className) {
                return className.equals(member) ? className + "Renamed" : className;
            }

            @Override
            public String mapMethodName(String owner, String name, String descriptor) {
                return mapFieldName(owner, name, descriptor);
            }

            @Override
            public String mapFieldName(String owner, String name, String descriptor) {
                return name.equals(member) && !owner.startsWith("java/") ? name + "Renamed" : name;
            }
        };
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(type).accept(new ClassRemapper(writer, renamer), 0);
        return writer.toByteArray();
    }
}
