package io.safca.console.fleet.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTableTest {
    @TempDir
    Path folder;

    private record Count(int value) {}

    @Test
    void whatIsWrittenIsThereAtTheNextStartAndOnlyOnePeerHasTheFolder() {
        try (FolderTable table = FolderTable.open(folder)) {
            assertThat(table.replace("nodes/a", null, "one", null)).isTrue();
            assertThat(table.replace("nodes/a", null, "two", null)).isFalse();
            table.replace("nodes/b", null, "three", null);
            table.replace("nodes/b", table.get("nodes/b"), null, null);

            assertThatThrownBy(() -> FolderTable.open(folder))
                    .hasMessageContaining("another peer has the state folder");
        }
        try (FolderTable table = FolderTable.open(folder)) {
            assertThat(table.under("nodes/")).containsOnlyKeys("nodes/a");
            assertThat(table.get("nodes/a").value()).isEqualTo("one");
        }
    }

    @Test
    void aDocumentOfAnotherFormatIsLeftAlone() throws IOException {
        String later = "{\"format\": 2, \"value\": 7}";
        Path file = Files.writeString(folder.resolve("count.json"), later);
        try (FolderTable table = FolderTable.open(folder)) {
            Document<Count> count = new Document<>(table, "count", Count.class, new Count(0));

            assertThatThrownBy(() -> count.update(old -> new Count(1), null))
                    .hasMessageContaining("it is of format 2, and this peer reads 1");
        }
        assertThat(file).hasContent(later);
    }
}
