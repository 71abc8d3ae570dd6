package io.safca.servers;

import static io.safca.servers.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** Each way in which the dashboard has misled an operator. */
class DashboardTruthIT {
    private static final String SPLIT_WORDS = """
            [...document.querySelectorAll("#events td, #events span")].flatMap((cell) => [...cell.childNodes]).flatMap((text) =>
              [...(text.data ?? "").matchAll(/[a-zA-Z]+/g)].filter((word) => {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
              })).length""";

    @TempDir
    private Path folder;

    private final List<ChildProcess> started = new ArrayList<>();
    private Browser browser;
    private Path password;
    private int port;

    @BeforeEach
    void open() throws IOException {
        browser = Browser.start();
        password = Files.writeString(folder.resolve("password"), ServerWithListener.PASSWORD);
        port = Ports.free();
    }

    @AfterEach
    void close() throws IOException {
        browser.close();
        for (ChildProcess process : started) {
            process.close();
        }
    }

    @Test
    void openedAfterABurstItShowsTheBurstAndMarksNoSwitchThatObserveOnlyProposed() throws Exception {
        ChildProcess jvm = application(port, ",mode=observe,include=mail");
        jvm.tell("flood");
        jvm.awaitOutput("mail: incident");
        jvm.awaitOutput("mail: proposal architecture");
        jvm.tell("calm");
        jvm.awaitOutput("mail: incident.*ended");

        browser.open(address(port), "");
        browser.awaitText("name", "mail");
        browser.awaitText("incidents", "StagedPools");
        browser.awaitText("events", "proposal");
        assertThat(browser.charts())
                .matches("Tasks a second: up to [1-9]\\d\\d; gaps: 0; incidents: [1-9]; marks: none");

        browser.becomePhone();
        eventually(() -> assertThat(browser.pageWidth()).isLessThanOrEqualTo(Browser.PHONE_WIDTH));
        assertThat(browser.number(SPLIT_WORDS)).isZero();

        Path report = folder.resolve("report.html");
        safca("report", jvm.pid(), "--tasks=10000", "--output=" + report);
        browser.driver().get(report.toUri().toString());
        assertThat(browser.driver().findElements(By.tagName("canvas"))).isNotEmpty();
        assertThat(browser.driver().findElement(By.className("incident")).getText())
                .contains("mail", "StagedPools");
        assertThat(browser.pageWidth()).isLessThanOrEqualTo(Browser.PHONE_WIDTH);
    }

    @Test
    void itOpensOnThePoolThatRejectsAndNotOnTheOneThatWasRescued() throws Exception {
        ChildProcess jvm = application(port, ",include=orders", "-Didle=12");
        jvm.tell("hang");
        jvm.tell("flood");
        jvm.awaitOutput("orders: verdict \\w+ -> FAULTY");
        jvm.awaitOutput("mail: incident");

        browser.open(address(port), "jvm");
        eventually(
                () -> assertThat(browser.text("tree")).matches("(?s)jvm\\s+jvm\\s+mail\\s+\\w+\\s+orders\\s.*idle.*"));
        // On a loaded machine the rescued pool may fall behind for a second, and is then rightly the worse.
        eventually(() -> {
            browser.open(address(port), "");
            browser.awaitText("state", "size");
            assertThat(browser.text("name")).isEqualTo("mail");
        });
    }

    @Test
    void theModeAndThePinAreTheAgentsWhoeverChangedThem() throws Exception {
        ChildProcess jvm = application(port, "");
        browser.open(address(port), "orders");
        browser.awaitText(
                "architectures", "HSHA", "Half-sync", "DTC", "Dynamic", "LF", "Leader", "ELASTIC", "borrowed");
        browser.switchTo("LF");
        browser.awaitText("state", "LF, pinned");
        browser.click("#modes [value=off]");
        browser.awaitText("mode", "mode is off");

        browser.open(address(port), "orders");
        browser.awaitText("mode", "mode is off");
        browser.awaitText("state", "a pin to LF waits");
        assertThat(browser.element("architecture").getDomProperty("value")).isEqualTo("LF");
        browser.click("#resume");
        eventually(() -> assertThat(browser.text("state")).doesNotContain("pin"));
        assertThat(browser.driver().switchTo().activeElement()).isEqualTo(browser.element("resume"));

        safca("mode", jvm.pid(), "manage");
        eventually(() -> assertThat(browser.text("banners")).isEmpty());
    }

    @Test
    void aPausedJvmIsNotShownAsLiveAndAKillSwitchThatTimedOutIsNotShownAsFailed() throws Exception {
        ChildProcess jvm = application(port, "");
        browser.open(address(port), "orders");
        browser.awaitText("state", "HSHA");

        jvm.signal("STOP");
        try {
            browser.awaitText("trouble", "does not answer yet", "The figures below are from");
            browser.click("#modes [value=off]");
            browser.awaitText("answer", "may or may not have taken effect");
        } finally {
            jvm.signal("CONT");
        }
        browser.awaitText("answer", "the change is in force");
        browser.awaitText("mode", "mode is off");
        eventually(() -> assertThat(browser.text("trouble")).isEmpty());
    }

    @Test
    void aRestartIsAMarkedGapWithOnlyTheNewEventsAndANewPasswordIsNamed() throws Exception {
        ChildProcess first = application(port, "");
        browser.open(address(port), "orders");
        browser.switchTo("LF");
        browser.awaitText("events", "LF");
        eventually(() -> assertThat(browser.charts()).doesNotContain("up to 0;"));
        first.kill();
        first.awaitExit();
        browser.awaitText("trouble", "does not answer");

        // The new JVM has more events than the old one by the time that the page sees it.
        browser.driver().executeScript("window.realFetch = fetch; window.fetch = () => Promise.reject(new Error())");
        ChildProcess second = application(port, "");
        eventually(() -> safca("switch", second.pid(), "orders", "DTC"));
        safca("set", second.pid(), "orders:ceiling=9;orders:policy=manual;mail:ceiling=9");
        browser.driver().executeScript("window.fetch = realFetch");
        browser.awaitText("events", "DTC", "restarted at");
        assertThat(browser.text("events")).doesNotContain("LF");
        assertThat(browser.text("banners")).isEmpty();
        assertThat(browser.charts()).contains("gaps: 1;", "marks: restart, DTC");

        second.kill();
        second.awaitExit();
        Files.writeString(password, "another");
        application(port, "");
        browser.awaitText("trouble", "refuses this password");
    }

    @Test
    void aFleetSaysHowEachNodeFaresWhichOneDiffersAndWhatItDid() throws Exception {
        ChildProcess east = application(port, "");
        int otherPort = Ports.free();
        ChildProcess west = application(otherPort, "");
        Path nodes = Files.writeString(
                folder.resolve("nodes"),
                "http://%s/jolokia name=east\nhttp://%s/jolokia name=west\n"
                        .formatted(address(port), address(otherPort)));
        ChildProcess fleet = ChildProcess.start(
                JavaCommand.safca("fleet", "serve", "--port=0", "--nodes=" + nodes, "--password-file=" + password));
        started.add(fleet);
        String served = fleet.awaitOutput("http://(\\S+)/jolokia");

        browser.open(served, "orders");
        browser.awaitText("explanation", "is on 2 of 2 nodes");
        safca("switch", west.pid(), "orders", "LF");
        safca("mode", east.pid(), "observe");
        browser.awaitText("notes", "LF (pinned) on west", "observe on east");
        browser.awaitText("events", "west architecture HSHA → LF");

        west.tell("flood");
        browser.open(served, "west");
        eventually(() -> assertThat(browser.text("verdict")).isIn("SATURATED", "CPU_BOUND", "DOWNSTREAM"));
        browser.awaitText("explanation", "mail@west is");
        assertThat(browser.text("events")).contains("LF").doesNotContain("east");
    }

    @Test
    void thousandsOfPoolsNeitherGrowThePageNorItsAnswers() throws Exception {
        ChildProcess jvm = application(port, "", "-Didle=10000");
        jvm.tell("flood");
        jvm.awaitOutput("mail: incident");

        browser.open(address(port), "");
        browser.awaitText("name", "mail");
        browser.awaitText("summary", "10,002 pools");
        browser.awaitText("tree", "more, none of them worse", "cpu");
        assertThat(browser.driver().findElements(By.cssSelector("#tree a"))).hasSizeLessThan(50);
        browser.click("#tree a[href='#jvm']");
        browser.awaitText("explanation", "mail is");
        browser.element("search").sendKeys("idle-9876");
        browser.click("#tree a[href='#idle-9876']");
        browser.awaitText("explanation", "idle-9876 is IDLE");
        assertThat(browser.number(
                        "Math.max(...performance.getEntriesByType('resource').map((each) => each.decodedBodySize))"))
                .isLessThan(200_000);
        assertThat(jvm.output()).doesNotContain("OutOfMemoryError");
    }

    private ChildProcess application(int on, String options, String... flags) throws IOException {
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("-Xmx128m");
        all.add(Project.agent("jmx-delay=0s,port=" + on + ",password-file=" + password + options));
        ChildProcess jvm = ChildProcess.start(JavaCommand.program(StagedPools.class, all.toArray(String[]::new)));
        started.add(jvm);
        jvm.awaitOutput("/jolokia");
        return jvm;
    }

    private static String address(int port) {
        return "127.0.0.1:" + port;
    }

    private static void safca(String... arguments) throws IOException, InterruptedException {
        Outcome outcome = ChildProcess.run(JavaCommand.safca(arguments));
        assertThat(outcome.exit()).as(outcome.err()).isZero();
    }
}
