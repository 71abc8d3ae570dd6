package io.safca.benchmarks.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The JVM and machine that a figure was measured on. */
public record Platform(int feature, String version, String system, int cores) {
    public static Platform current() {
        return new Platform(
                Runtime.version().feature(),
                System.getProperty("java.version"),
                processor() + System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
    }

    /** Only Linux names it. */
    private static String processor() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip() + ", ")
                    .findFirst()
                    .orElse("");
        } catch (IOException e) {
            return "";
        }
    }

    public static void main(String[] args) {
        JsonResult.give(current());
    }

    @Override
    public String toString() {
        return cores + " cores (" + system + ") with JDK " + version;
    }
}
