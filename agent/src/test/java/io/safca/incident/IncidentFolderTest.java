package io.safca.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import io.safca.reconfig.EventLog;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncidentFolderTest {
    private static final String FORMAT_1 = """
            {"format": 1, "id": "a", "pool": "orders", "state": "ENDED", "began": 1000, "ended": 3000, "verdict": "FAULTY",
             "endpoints": ["GET /quote"],
             "waits": [{"kind": "HOST", "endpoint": "GET /quote", "frame": "Shop.quote()", "target": "partner:443",
                        "workers": 4, "holdsConnection": true}],
             "load": {"size": 1, "usualArrivalRate": 2, "peakArrivalRate": 3, "usualRunSeconds": 4, "meanRunSeconds": 5,
                      "submitted": 6, "completed": 7, "rejected": 8, "refused": 9, "mostQueued": 10,
                      "longestWaitSeconds": 11, "mostBusy": 12, "mostBorrowed": 13, "mostHeld": 14},
             "lines": ["One line."]}
            """;

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @TempDir
    Path state;

    private IncidentFolder folder;
    private Path files;

    @BeforeEach
    void open() throws IOException {
        folder = new IncidentFolder(state, warnings::add);
        files = Files.createDirectory(state.resolve("incidents"));
    }

    @Test
    void formatOneOpensWholeAlsoAsAnEditorSavesIt() throws IOException {
        Files.writeString(files.resolve("a.json"), "\uFEFF" + FORMAT_1.replace("\n", "\r\n"));

        assertThat(read()).containsExactly(incident("a", "orders", 1000));
    }

    @Test
    void whatIsWrittenIsRead() {
        folder.write(incident("a", "orders", 1));
        folder.write(incident("a", "orders", 2));

        assertThat(read()).containsExactly(incident("a", "orders", 2));
        assertThat(files.toFile().list()).containsExactly("a.json");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"format\": 1|\"format\": 2|its format is 2",
                "\"ENDED\"|\"ODD\"|it is damaged",
                "\"lines\"|lines oops|it is damaged",
                "\"id\": \"a\"|\"id\": \"../journal\"|its name is not its id"
            })
    void aFileThatCannotBeReadIsNamedAndKept(String part, String replacement, String why) throws IOException {
        Path file = Files.writeString(files.resolve("a.json"), FORMAT_1.replace(part, replacement));
        folder.write(incident("b", "orders", 1));

        assertThat(read()).extracting(Incident::id).containsExactly("b");
        assertThat(warnings).singleElement().asString().contains("a.json", why);
        assertThat(file).exists();
    }

    @Test
    void aFolderThatCannotBeWrittenIsToldOfOnce() throws IOException {
        Files.delete(files);
        Files.createFile(files);

        folder.write(incident("a", "orders", 1));
        folder.write(incident("b", "orders", 1));

        assertThat(warnings).singleElement().asString().contains("cannot be saved");
    }

    @Test
    void aNoisyPoolGivesUpItsOwnOldest() {
        folder.write(incident("rare", "payments", 0));
        for (int i = 1; i <= Incidents.MOST_KEPT; i++) {
            folder.write(incident("noise" + i, "batch", i));
        }
        Incidents incidents = new Incidents(new EventLog(), folder);

        incidents.restore();

        Waits.await().until(() -> Files.notExists(files.resolve("noise1.json")));
        assertThat(incidents.all())
                .extracting(Incident::id)
                .hasSize(Incidents.MOST_KEPT)
                .startsWith("noise" + Incidents.MOST_KEPT)
                .endsWith("noise2", "rare");
    }

    private List<Incident> read() {
        List<Incident> read = new ArrayList<>();
        folder.read(read::add);
        return read;
    }

    private static Incident incident(String id, String pool, long began) {
        return new Incident(
                id,
                pool,
                Incident.State.ENDED,
                began,
                3000,
                Verdict.FAULTY,
                List.of("GET /quote"),
                List.of(new Wait(Wait.Kind.HOST, "GET /quote", "Shop.quote()", "partner:443", 4, true)),
                new Incident.Load(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14),
                List.of("One line."));
    }
}
