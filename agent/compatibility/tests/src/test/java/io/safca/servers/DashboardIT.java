package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Waits;
import java.nio.file.Files;
import java.nio.file.Path;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** The dashboard in headless Chromium, through an incident. */
class DashboardIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    private Path folder;

    private ChromeDriver browser;

    @BeforeEach
    void open() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(ServerWithListener.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1400,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                ServerWithListener.program("chromedriver").toFile())
                        .build(),
                options);
    }

    @AfterEach
    void close() {
        browser.quit();
    }

    @Test
    void anOperatorFindsAHungPoolSwitchesItResumesItAndTurnsTheAgentOff() throws Exception {
        Path file = Files.writeString(folder.resolve("safca.yaml"), """
                policy: manual
                domains: {web: ['http-*']}
                constraints: {pooled: 'pool.architecture != "DTC"'}
                rules: [{name: markup, on: verdict, match: web, if: 'event.to == "FAULTY"', notify: '%s'}]
                """.formatted(MARKUP));
        try (ServerWithListener listening = ServerWithListener.start(folder, ",config=" + file)) {
            SampleProcess server = listening.server();
            browser.get("http://safca:" + ServerWithListener.PASSWORD + "@" + listening.address() + "/");
            var unused = server.block(SampleServer.THREADS);
            var health = server.client().send("/health");
            eventually(() ->
                    assertThat(text("tree")).containsSubsequence("jvm", "web", server.requestPool(), "FAULTY", "cpu"));
            eventually(() -> browser.findElement(By.partialLinkText(server.requestPool()))
                    .click());
            eventually(() ->
                    assertThat(text("explanation")).contains("io.safca.samples.HeldLock.post", "auditor", MARKUP));
            eventually(() -> assertThat(text("events")).contains(MARKUP));
            assertThat(browser.findElements(By.tagName("img"))).isEmpty();
            eventually(
                    () -> assertThat(browser.findElements(By.tagName("canvas"))).hasSize(3));

            switchTo("DTC");
            eventually(() -> assertThat(text("answer")).contains("constraint pooled would not hold"));
            switchTo("ELASTIC");
            health.join();
            eventually(() -> assertThat(text("state")).contains("ELASTIC, pinned for"));
            eventually(() -> assertThat(browser.findElement(By.id("charts")).getDomAttribute("aria-label"))
                    .endsWith("switches: ELASTIC"));
            browser.findElement(By.id("resume")).click();
            eventually(() -> assertThat(text("state")).contains("HSHA, by policy manual"));
            browser.findElement(By.cssSelector("#modes [value=off]")).click();
            eventually(() -> assertThat(text("state")).contains("only watched"));
            assertThat(server.safca("mode")).contains("is off");
            assertThat(browser.manage().logs().get(LogType.BROWSER))
                    .as("errors, and anything that the page's policy refused")
                    .isEmpty();
        }
        eventually(() -> assertThat(text("trouble")).contains("does not answer"));
    }

    private void switchTo(String architecture) {
        browser.findElement(By.xpath("//select[@id='architecture']/option[.='" + architecture + "']"))
                .click();
        browser.findElement(By.id("switch")).click();
    }

    private String text(String id) {
        return browser.findElement(By.id(id)).getText();
    }

    /** The page may replace an element as it is being used. */
    private static void eventually(ThrowingRunnable assertion) {
        Waits.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptions()
                .untilAsserted(assertion);
    }
}
