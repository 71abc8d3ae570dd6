package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.CALLER_RUNS;
import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * An upgrade from 0.1.0. That version accepted the file and wrote the journal, which has every kind of entry. The expected
 * values are what it showed after a restart on them. The journal's pin of {@code sale} expires, so it is left unchecked.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedFilesIT {
    private static Operator operator;
    private static Object modeAtStart;

    @BeforeAll
    static void upgrade(@TempDir Path folder) throws Exception {
        copy("safca.yaml", folder);
        copy("journal", Files.createDirectory(folder.resolve("state")));
        Files.writeString(folder.resolve("safca.password"), "sesame");
        operator = new Operator(agent("config=" + folder.resolve("safca.yaml")), "-Xmx256m");
        modeAtStart = operator.manager.get("Mode");
        operator.manager.set("Mode", "manage");
    }

    private static void copy(String name, Path folder) throws Exception {
        try (InputStream released = ReleasedFilesIT.class.getResourceAsStream("/released/0.1.0/" + name)) {
            Files.copy(released, folder.resolve(name));
        }
    }

    @AfterAll
    static void stop() throws Exception {
        operator.close();
    }

    @Test
    void theFileAndTheKillSwitchAreInForce() throws Exception {
        assertThat(operator.manager.get("ConfigProblem")).isEqualTo("");
        assertThat(operator.manager.get("Budget")).isEqualTo(300);
        assertThat(modeAtStart).isEqualTo("observe");
        assertThat(operator.jvm.awaitOutput("Jolokia listens on (\\S+)")).startsWith("http://127.0.0.1:");
    }

    @Test
    void everyDefinitionIsThereButTheOneThatWasRemoved() throws Exception {
        assertThat(List.of((String[]) operator.manager.get("Definitions")))
                .map(line -> line.substring(line.indexOf(' ') + 1, line.indexOf(':')))
                .containsExactly(("checkout database heap slowest apart merged average added path available"
                                + " billing-stays-pooled modest slow-queue hung slow odd full audit born gone paused tight"
                                + " media threads both small late")
                        .split(" ", -1));
        assertThat((String) operator.rule("late").get("Definition")).contains("übervoll \"now\"");
        assertThat((String) operator.rule("full").get("Definition")).contains("café complet");
        assertThat((String) operator.probe("both").get("Aggregator")).isEqualTo("sum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # Managed Policy Ceiling Size Pinned QueueFull QueueLow RateRise ResponseRise TccGain TccRemove
            orders  | true safca-b 40 4 false 20 6 25.0 50.0 14.0 5.0
            billing | true auto 28 8 false 30 10 25.0 50.0 15.0 20.0
            reports | false safca-b 28 4 false 30 10 35.0 50.0 14.0 5.0
            search  | true auto 24 4 true 30 10 25.0 50.0 14.0 5.0
            partner | false auto 24 4 false 30 10 25.0 50.0 14.0 5.0
            legacy  | true auto 24 4 false 30 10 25.0 50.0 14.0 5.0
            images  | true auto 11 6 true 30 10 33.5 50.0 14.0 5.0
            """)
    void aPoolHasItsSettings(String name, String expected) throws Exception {
        RemoteMBean pool = operator.open(name, 4, name.equals("legacy") ? CALLER_RUNS : FIXED);
        StringJoiner shown = new StringJoiner(" ");
        for (String attribute :
                "Managed Policy Ceiling Size Pinned QueueFull QueueLow RateRise ResponseRise TccGain TccRemove"
                        .split(" ", -1)) {
            shown.add(pool.get(attribute).toString());
        }

        assertThat(shown).hasToString(expected);
    }

    @Test
    @Order(Integer.MAX_VALUE) // It takes back a setting of orders too.
    void aFleetsOpenChangeCanStillBeTakenBack() throws Exception {
        RemoteMBean fleet = new RemoteMBean(operator.manager.server(), new ObjectName("safca:type=Fleet"));
        RemoteMBean mail = operator.open("mail", 4, CALLER_RUNS);
        assertThat(List.of((CompositeData[]) fleet.get("Changes")))
                .map(change -> change.get("id") + " " + change.get("phase") + " " + change.get("who"))
                .containsExactly("settled-1 SETTLED operator ada", "open-1 COMMITTED operator bob");
        assertThat(List.of(mail.get("Managed"), mail.get("Policy"), mail.get("Ceiling")))
                .containsExactly(true, "tcc", 15);

        fleet.call("abort", "open-1", "no longer wanted");
        assertThat(mail.get("Ceiling")).isEqualTo(13);
    }
}
