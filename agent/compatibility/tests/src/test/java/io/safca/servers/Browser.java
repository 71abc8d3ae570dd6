package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Waits;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium. */
record Browser(ChromeDriver driver) implements AutoCloseable {
    static final int PHONE_WIDTH = 360;

    static Browser start() {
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
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                ServerWithListener.program("chromedriver").toFile())
                        .build(),
                options));
    }

    /** Loads the dashboard afresh. An empty probe leaves the choice to it. */
    void open(String address, String probe) {
        driver.get("about:blank");
        driver.get("http://safca:" + ServerWithListener.PASSWORD + "@" + address + "/#" + probe);
    }

    void becomePhone() {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", PHONE_WIDTH, "height", 740, "deviceScaleFactor", 1, "mobile", false));
    }

    WebElement element(String id) {
        return driver.findElement(By.id(id));
    }

    String text(String id) {
        return element(id).getText();
    }

    /** What the charts say of themselves to a screen reader. */
    String charts() {
        return String.valueOf(element("charts").getDomAttribute("aria-label"));
    }

    void awaitText(String id, String... parts) {
        eventually(() -> assertThat(text(id)).contains(parts));
    }

    void click(String selector) {
        eventually(() -> driver.findElement(By.cssSelector(selector)).click());
    }

    void switchTo(String architecture) {
        eventually(() -> driver.findElement(By.xpath("//select[@id='architecture']/option[.='" + architecture + "']"))
                .click());
        element("switch").click();
    }

    long number(String expression) {
        return Long.parseLong(String.valueOf(driver.executeScript("return " + expression)));
    }

    long pageWidth() {
        return number("document.documentElement.scrollWidth");
    }

    /** The page may replace an element as it is being used. */
    static void eventually(ThrowingRunnable assertion) {
        Waits.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
