package io.safca.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.pool.WovenJvm;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.Threshold;
import io.safca.protocol.state.Kind;
import io.safca.reconfig.ReconfigFixture;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateFolderTest {
    private final List<String> warnings = new ArrayList<>();
    private final List<StateFolder> opened = new ArrayList<>();

    /** How many more bytes fit on the disk. */
    private int room = Integer.MAX_VALUE;

    @TempDir
    private Path folder;

    @AfterEach
    void stop() throws IOException {
        for (StateFolder each : opened) {
            each.close();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Files have no POSIX permissions there")
    void onlyItsOwnerCanReadANewFolderAndWhatIsInIt() throws IOException {
        Path fresh = folder.resolve("apps/shop");
        try (StateFolder state = new StateFolder(fresh, warnings::add)) {
            assertThat(state.open()).isEmpty();
            state.write(List.of(), List.of("gone"));
        }

        assertThat(Stream.of(fresh, fresh.resolve("journal"), fresh.resolve("lock")))
                .map(path -> PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .containsExactly("rwx------", "rw-------", "rw-------");
    }

    @Test
    void aHugeJournalIsRefusedUnread() throws IOException {
        try (RandomAccessFile huge =
                new RandomAccessFile(folder.resolve("journal").toFile(), "rw")) {
            huge.setLength((32 << 20) + 1);
        }

        assertThatThrownBy(() -> start("")).hasMessageContaining("limit of 32 MB");
    }

    /** Starts an agent beside those that run. */
    private ReconfigFixture start(String options) throws IOException {
        StateFolder state = new StateFolder(
                new Journal(folder, file -> new RandomAccessFile(file.toFile(), "rw") {
                    @Override
                    public void write(byte[] bytes) throws IOException {
                        super.write(bytes, 0, Math.min(room, bytes.length));
                        if (bytes.length > room) {
                            throw new IOException("No space left on device");
                        }
                    }
                }),
                warnings::add);
        opened.add(state);
        ReconfigFixture fixture = new ReconfigFixture(options, state);
        fixture.transactions.restore(state.open());
        return fixture;
    }

    private ReconfigFixture restart() throws IOException {
        stop();
        return start("");
    }

    private static int ceiling(ReconfigFixture fixture, String pool) {
        return fixture.effective(fixture.pools.open(pool)).ceiling();
    }

    private ReconfigFixture with(String... pools) throws IOException {
        ReconfigFixture fixture = restart();
        Arrays.stream(pools).forEach(fixture.pools::open);
        return fixture;
    }

    private Path journal() {
        return folder.resolve("journal");
    }

    @Test
    void everyKindOfCommitAppliesToPoolsThatAppearAfterARestart() throws IOException {
        ReconfigFixture before = with("orders", "billing");
        before.pools.open("guarded", Kind.GUARDED);
        before.define("domains: {shop: ['ord*']}\nrules: [{name: r, on: gc, log: \"caf\u00e9 \\\" \\e <\"}]");
        before.apply(
                "*:ceiling=20; shop:ceiling=30; billing:size=2x; orders:rate-rise=33.3333; *:architecture=lf; guarded:policy=tcc");
        before.apply("billing:ceiling=9");
        before.transactions.undo(Author.OPERATOR);
        before.pin("billing", Pin.lasting(Architecture.DTC, 600));
        before.transactions.setMode(Mode.OBSERVE, Author.OPERATOR);
        WovenJvm.await().until(() -> Files.readString(journal()).contains("observe"));

        ReconfigFixture after = restart();
        assertThat(after.reconfigurer.mode()).isEqualTo(Mode.OBSERVE);
        assertThat(after.reconfigurer.definitionSet().of(Definition.class))
                .map(Definition::source)
                .isEqualTo(before.reconfigurer.definitionSet().of(Definition.class).stream()
                        .map(Definition::source)
                        .toList());
        assertEverythingIsBack(after);
        assertThat(after.effective(after.pools.open("billing-x"))
                        .settings()
                        .pin()
                        .architecture())
                .isEqualTo(Architecture.LF);
    }

    @Test
    void aFleetsChangeCanBeTakenBackAfterARestartUnlessItIsSettled() throws IOException {
        ReconfigFixture before = with("orders", "billing");
        before.prepare("settled", "orders:ceiling=7");
        before.participant.commit("settled");
        before.participant.settle("settled");
        before.prepare("committed", "orders:ceiling=9; billing:ceiling=9");
        before.participant.commit("committed");

        ReconfigFixture after = restart();
        assertThat(after.participant.changes())
                .map(each -> each.id() + " " + each.phase())
                .containsExactly("settled SETTLED", "committed COMMITTED");
        assertThat(ceiling(after, "orders")).isEqualTo(9);
        after.participant.abort("committed", "");

        ReconfigFixture last = restart();
        assertThat(List.of(ceiling(last, "orders"), ceiling(last, "billing"))).containsExactly(7, 32);
        assertThat(last.participant.changes()).hasSize(1);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFleetsChangeThatCannotBeSavedIsAborted() throws IOException {
        ReconfigFixture fixture = with("orders");
        fixture.prepare("a", "orders:ceiling=9");
        room = 0;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.participant.commit("a"))
                .withMessageContaining("No space");
        assertThat(fixture.participant.commit("a").phase()).hasToString("ABORTED");
        assertThat(fixture.reconfigurer.amendments()).isEmpty();
    }

    /** The fixture is a journal as version 1 wrote it, and stays as it is. */
    @Test
    void versionOneOpensWhole() throws IOException {
        try (InputStream stored = getClass().getResourceAsStream("/formats/journal-1")) {
            Files.copy(stored, journal());
        }
        ReconfigFixture fixture = restart();

        assertThat(fixture.reconfigurer.mode()).isEqualTo(Mode.OBSERVE);
        assertThat(fixture.reconfigurer.definitionSet().of(Definition.class))
                .map(Definition::name)
                .containsExactly("shop", "r");
        assertEverythingIsBack(fixture);
    }

    private void assertEverythingIsBack(ReconfigFixture fixture) {
        fixture.transactions.setMode(Mode.MANAGE, Author.OPERATOR);
        Pool orders = fixture.pools.open("orders");
        Pool billing = fixture.pools.open("billing");
        Pool guarded = fixture.pools.open("guarded", Kind.GUARDED);

        assertThat(List.of(orders, billing))
                .map(pool -> fixture.effective(pool).ceiling())
                .containsExactly(30, 20);
        assertThat(List.of(orders, billing, guarded))
                .map(Pool::architecture)
                .containsExactly(Architecture.LF, Architecture.DTC, Architecture.HSHA);
        assertThat(fixture.effective(billing).pinSecondsLeft()).isPositive();
        assertThat(billing.standingLoan()).isEqualTo(4);
        assertThat(fixture.effective(orders).settings().thresholds().get(Threshold.RATE_RISE))
                .isEqualTo(33.3333);
        assertThat(fixture.effective(guarded).managed()).isTrue();
        assertThat(warnings).isEmpty();
    }

    @Test
    void anExpiredPinStaysExpiredAndUncoversNoOlderOne() throws IOException {
        ReconfigFixture before = with("orders");
        before.apply("*:architecture=lf");
        before.pin("orders", new Pin(Architecture.DTC, Nanos.now() - Nanos.SECOND));

        assertThat(restart().pools.open("orders").architecture()).isEqualTo(Architecture.HSHA);
    }

    @Test
    void aJournalCutAtAnyByteKeepsItsWholeCommitsAndTakesMore() throws IOException {
        ReconfigFixture before = with("a", "b");
        before.apply("a:ceiling=10; b:ceiling=10");
        long first = Files.size(journal());
        before.apply("a:ceiling=20; b:ceiling=20");
        byte[] whole = Files.readAllBytes(journal());

        for (int length = 0; length < whole.length; length++) {
            Files.write(journal(), Arrays.copyOf(whole, length));
            ReconfigFixture after = restart();
            assertThat(List.of(ceiling(after, "a"), ceiling(after, "b")))
                    .as("cut at " + length)
                    .containsOnly(length < first ? 32 : 10);
            if (length % 37 == 0) {
                after.apply("a:ceiling=7");
                assertThat(ceiling(restart(), "a")).isEqualTo(7);
            }
        }
    }

    @Test
    void rubbishAtTheEndIsATornRecord() throws IOException {
        with("a").apply("a:ceiling=10");
        Files.write(journal(), new byte[] {'x', '\n', 0, 0, -1, '\n', 0}, StandardOpenOption.APPEND);
        with("b").apply("b:ceiling=20");

        ReconfigFixture after = restart();
        assertThat(List.of(ceiling(after, "a"), ceiling(after, "b"))).containsExactly(10, 20);
        assertThat(warnings).singleElement().asString().contains("torn");
    }

    @ParameterizedTest
    @CsvSource({
        "ceiling=10,ceiling=19,damaged at line 3",
        "journal 1,journal 2,is of version \"2\"",
        "safca-journal,diary,not a SAFCA journal"
    })
    void aJournalThatCannotBeReadWholeIsLeftAlone(String old, String edited, String complaint) throws IOException {
        ReconfigFixture before = with("a");
        before.apply("a:ceiling=10");
        before.apply("a:policy=tcc");
        String text = Files.readString(journal()).replace(old, edited);
        Files.writeString(journal(), text);

        assertThatThrownBy(this::restart).isInstanceOf(IOException.class).hasMessageContaining(complaint);
        assertThatThrownBy(opened.get(1)::claim).hasMessageContaining(complaint);
        assertThat(journal()).hasContent(text);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFullDiskRefusesTheChangeAndSpoilsNothing(boolean hasJournal) throws IOException {
        ReconfigFixture fixture = with("a", "b");
        if (hasJournal) {
            fixture.apply("b:policy=tcc");
        }
        room = 20;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.apply("a:ceiling=10"))
                .withMessageContainingAll(journal().toString(), "No space left");
        room = Integer.MAX_VALUE;
        fixture.apply("b:ceiling=20");

        ReconfigFixture after = restart();
        assertThat(List.of(ceiling(after, "a"), ceiling(after, "b"))).containsExactly(32, 20);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSecondAgentReadsTheFolderAndWritesOnlyOnceTheFirstHasGone() throws IOException {
        ReconfigFixture first = with("a", "b");
        first.apply("a:ceiling=10");
        ReconfigFixture second = start("");
        Pool b = second.pools.open("b");
        assertThat(ceiling(second, "a")).isEqualTo(10);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> second.apply("a:ceiling=11"))
                .withMessageContaining("another JVM holds the lock");

        first.apply("b:ceiling=20");
        opened.get(0).close();
        second.apply("a:ceiling=12");
        assertThat(second.effective(b).ceiling()).isEqualTo(20);
        ReconfigFixture third = restart();
        assertThat(List.of(ceiling(third, "a"), ceiling(third, "b"))).containsExactly(12, 20);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "An open file cannot be deleted there")
    void aDeletedLockCostsNobodyACommitAndADeletedFolderIsFilledAgain() throws IOException {
        ReconfigFixture first = with("a");
        first.apply("a:ceiling=10");
        Files.delete(folder.resolve("lock"));
        ReconfigFixture second = start("");
        second.pools.open("b");
        second.apply("b:ceiling=20");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> first.apply("a:ceiling=11"))
                .withMessageContaining("another JVM");

        Files.delete(folder.resolve("lock"));
        Files.delete(journal());
        Files.createDirectory(folder.resolve("lock"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> second.apply("b:policy=tcc"))
                .withMessageContaining("cannot be saved");
        Files.delete(folder.resolve("lock"));
        second.apply("b:policy=tcc");
        ReconfigFixture third = restart();
        assertThat(List.of(ceiling(third, "a"), ceiling(third, "b"))).containsExactly(10, 20);
    }

    @Test
    void checkpointsKeepItSmall() throws IOException {
        ReconfigFixture fixture = with("a", "b");
        fixture.apply("b:ceiling=9");
        for (int i = 1; i <= 300; i++) {
            fixture.define("rules: [{name: r, on: gc, log: " + "x".repeat(2000) + i + "}]");
            assertThat(Files.size(journal())).isLessThan(80_000);
        }

        ReconfigFixture after = restart();
        assertThat(ceiling(after, "b")).isEqualTo(9);
        assertThat(after.reconfigurer.definitionSet().of(Rule.class))
                .singleElement()
                .extracting(Rule::describe)
                .asString()
                .endsWith("x300");
    }

    @Test
    void anEntryThatThisJvmCannotFollowIsKeptForOneThatCan() throws IOException {
        try (Journal journal = new Journal(folder, file -> new RandomAccessFile(file.toFile(), "rw"))) {
            journal.write(
                    Map.of(
                            "pools a:policy",
                            Map.of("order", 1, "script", "a:policy=gone", "domain", false, "skipped", List.of())),
                    List.of());
        }
        with("a").apply("a:ceiling=10");

        assertThat(warnings).singleElement().asString().contains("kept but not applied", "policy \"gone\"");
        assertThat(journal()).content().contains("a:policy=gone");
    }
}
