package io.safca.console.fleet.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.console.connection.Login;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Etcd;
import io.safca.testkit.Ports;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The election, on a real etcd whose leases are ended from outside. */
@Tag("slow")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs etcd")
class EtcdTableIT {
    private static final URI A = URI.create("http://a");
    private static final URI B = URI.create("http://b");

    private String url;
    private ChildProcess etcd;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        url = "http://127.0.0.1:" + Ports.free();
        etcd = ChildProcess.start(Etcd.alone(url, folder));
    }

    @AfterEach
    void stop() throws IOException {
        etcd.close();
    }

    private EtcdTable enter(URI peer) {
        EtcdTable table = new EtcdTable(
                new EtcdSettings(List.of(URI.create(url)), "safca/", Login.NONE, null, null, null), line -> {});
        table.enter(peer);
        return table;
    }

    private static String candidacy(EtcdTable table, URI peer, String notThisOne) {
        return Waits.await()
                .until(
                        () -> table.under("leader/").entrySet().stream()
                                .filter(each -> each.getValue().value().equals(peer.toString()))
                                .map(each -> each.getKey().substring("leader/".length()))
                                .filter(lease -> !lease.equals(notThisOne))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private void revoke(String lease) throws Exception {
        var unused = ChildProcess.run(new ProcessBuilder("etcdctl", "--endpoints=" + url, "lease", "revoke", lease));
    }

    @Test
    void aPeerThatLostItsLeaseWhileItWaitedStillLeadsAndTheDeposedOneCannotWrite() throws Exception {
        try (EtcdTable a = enter(A)) {
            SharedTable.Term first = Waits.await().until(a::term, term -> term != null);
            try (EtcdTable b = enter(B)) {
                String lost = candidacy(b, B, "");
                revoke(lost);
                var unused = candidacy(b, B, lost);

                revoke(first.key().substring("leader/".length()));

                SharedTable.Term second = Waits.await().until(b::term, term -> term != null);
                assertThat(second.number()).isGreaterThan(first.number());
                Document<Note> note = new Document<>(a, "note", Note.class, new Note(""));
                Waits.await()
                        .untilAsserted(() -> assertThatThrownBy(() -> note.update(old -> new Note("late"), first))
                                .isInstanceOf(SharedTable.Deposed.class));
                assertThat(a.get("note")).isNull();
            }
        }
    }

    private record Note(String text) {}
}
