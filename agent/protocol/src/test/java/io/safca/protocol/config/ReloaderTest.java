package io.safca.protocol.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.definition.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ReloaderTest implements Reloader.Outcome {
    private final List<String> heard = new ArrayList<>();

    @TempDir
    private Path folder;

    @Override
    public String commit(Configuration configuration, String note) {
        heard.add((configuration.mode() + " " + configuration.budget() + " " + note).strip());
        return "";
    }

    @Override
    public void refused(String why) {
        heard.add(why.replace(folder.toString(), ""));
    }

    @Test
    void aFileIsTakenOnlyOnceItHasStoppedChanging() throws IOException {
        Reloader reloader = watch(write("budget: 1"));
        settle(reloader);
        write("budget: 2");
        reloader.poll();
        write("budget: 25\nport: 1");
        settle(reloader);

        assertThat(heard).containsExactly("manage 25 only a restart changes port");
    }

    @Test
    void aBadOrMissingFileIsReportedOnceAndAGoodOneMendsIt() throws IOException {
        Path file = write("budget: 1");
        Reloader reloader = watch(file);
        write("budget: 2\npolicy: fastest");
        settle(reloader);
        assertThat(reloader.problem()).contains("line 2: policy \"fastest\"");
        Files.delete(file);
        settle(reloader);
        write("budget: 3");
        settle(reloader);

        assertThat(heard)
                .satisfiesExactly(
                        first -> assertThat(first).contains("line 2"),
                        second -> assertThat(second).endsWith("does not exist"),
                        third -> assertThat(third).isEqualTo("manage 3"));
        assertThat(reloader.problem()).isEmpty();
    }

    @Test
    void anAgentThatStartedWithNoFileManagesOnceThereIsOne() throws IOException {
        Reloader reloader = watch(folder.resolve("safca.yaml"));
        settle(reloader);
        assertThat(reloader.problem()).contains("does not exist");
        write("budget: 4");
        settle(reloader);

        assertThat(heard).containsExactly("manage 4");
    }

    @Test
    void anEmptiedFileClearsNothing() throws IOException {
        Reloader reloader = watch(write("budget: 1"));
        for (String text : List.of("\n", "{}")) {
            write(text);
            settle(reloader);
        }

        assertThat(heard)
                .satisfiesExactly(
                        first -> assertThat(first).contains("is empty"),
                        second -> assertThat(second).isEqualTo("manage 1000"));
    }

    @Test
    void aMendedFileWhoseJournalWasNeverReadWaitsForARestart() throws IOException {
        Reloader reloader = watch(write("state: kept\npools: ["));
        write("state: kept");
        settle(reloader);

        assertThat(heard).singleElement().asString().endsWith("restart the JVM");
    }

    /** The kubelet renames a new link over {@code ..data}. The two files here have one size and one time. */
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there")
    void aConfigMapsSwapIsNoticed() throws IOException {
        Path first =
                Files.writeString(Files.createDirectory(folder.resolve("..1")).resolve("safca.yaml"), "budget: 1");
        Path second =
                Files.writeString(Files.createDirectory(folder.resolve("..2")).resolve("safca.yaml"), "budget: 2");
        Files.setLastModifiedTime(second, Files.getLastModifiedTime(first));
        Files.createSymbolicLink(folder.resolve("..data"), Path.of("..1"));
        Reloader reloader = watch(Files.createSymbolicLink(folder.resolve("safca.yaml"), Path.of("..data/safca.yaml")));

        Files.move(
                Files.createSymbolicLink(folder.resolve("..new"), Path.of("..2")),
                folder.resolve("..data"),
                StandardCopyOption.ATOMIC_MOVE);
        settle(reloader);
        assertThat(heard).containsExactly("manage 2");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("safca.yaml"), text);
    }

    private Reloader watch(Path file) {
        return new Reloader(Options.read("config=" + file, new Properties(), Map.of(), jar -> {}), file, this);
    }

    private static void settle(Reloader reloader) {
        for (int i = 0; i < 3; i++) {
            reloader.poll();
        }
    }
}
