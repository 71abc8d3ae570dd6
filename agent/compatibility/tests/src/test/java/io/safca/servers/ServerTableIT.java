package io.safca.servers;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual shows the versions on which the contract runs, and no others. */
class ServerTableIT {
    @Test
    void theManualHasEachLineOfTheTable() throws IOException {
        String rows = Stream.of(SampleServer.values())
                .filter(ServerContract::appliesTo)
                .collect(groupingBy(
                        server -> server.product().title(),
                        LinkedHashMap::new,
                        mapping(ServerTableIT::version, joining(", "))))
                .entrySet()
                .stream()
                .map(row -> "| " + row.getKey() + " | " + row.getValue() + " |\n")
                .collect(joining());

        assertThat(Files.readString(Project.ROOT.resolve("docs/reference/servers.md")))
                .contains("| Server | Versions |\n|---|---|\n" + rows + "\n");
    }

    /** An override of the server's own version is a module of it, and needs no number. */
    private static String version(SampleServer server) {
        String version = server.version()
                + server.overrides().stream()
                        .map(library -> library.split(":", -1))
                        .map(parts -> " with " + parts[1] + (parts[2].equals(server.version()) ? "" : " " + parts[2]))
                        .collect(joining());
        String plain = version.replaceAll("\\.(Final|v\\d{8})", "");
        return SampleServer.selected("ci").contains(server) ? "**" + plain + "**" : plain;
    }
}
