package io.safca.servers;

import static io.safca.servers.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.logging.LogType;

/** The dashboard in headless Chromium, through an incident. */
class DashboardIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    private Path folder;

    private Browser browser;

    @BeforeEach
    void open() {
        browser = Browser.start();
    }

    @AfterEach
    void close() {
        browser.close();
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
            browser.open(listening.address(), "jvm");
            var unused = server.block(SampleServer.THREADS);
            var health = server.client().send("/health");
            eventually(() -> assertThat(browser.text("tree"))
                    .containsSubsequence("jvm", "web", server.requestPool(), "FAULTY", "cpu"));
            eventually(() -> browser.driver()
                    .findElement(By.partialLinkText(server.requestPool()))
                    .click());
            eventually(() -> assertThat(browser.text("explanation"))
                    .contains("io.safca.samples.HeldLock.post", "auditor", MARKUP));
            eventually(() -> assertThat(browser.text("events")).contains(MARKUP));
            browser.awaitText("endpoints", "POST /lock", "POST /hold");
            browser.awaitText("incidents", "until now", "POST /lock", "HeldLock.post");
            assertThat(browser.driver().findElements(By.tagName("img"))).isEmpty();
            eventually(() -> assertThat(browser.driver().findElements(By.tagName("canvas")))
                    .hasSize(3));

            browser.switchTo("DTC");
            eventually(() -> assertThat(browser.text("answer")).contains("constraint pooled would not hold"));
            browser.switchTo("ELASTIC");
            health.join();
            eventually(() -> assertThat(browser.text("state")).contains("ELASTIC, pinned for"));
            eventually(() -> assertThat(browser.charts()).endsWith("marks: ELASTIC"));
            browser.driver().findElement(By.id("resume")).click();
            eventually(() -> assertThat(browser.text("state")).contains("HSHA, by policy manual"));
            browser.driver().findElement(By.cssSelector("#modes [value=off]")).click();
            eventually(() -> assertThat(browser.text("state")).contains("only watched"));
            assertThat(server.safca("mode")).contains("is off");
            assertThat(browser.driver().manage().logs().get(LogType.BROWSER))
                    .as("errors, and anything that the page's policy refused")
                    .isEmpty();
        }
        eventually(() -> assertThat(browser.text("trouble")).contains("does not answer"));
    }
}
