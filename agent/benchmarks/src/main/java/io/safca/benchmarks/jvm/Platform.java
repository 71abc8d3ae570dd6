package io.safca.benchmarks.jvm;

/** The JVM and machine that a figure was measured on. */
public record Platform(int feature, String version, String system, int cores) {
    public static Platform current() {
        return new Platform(
                Runtime.version().feature(),
                System.getProperty("java.version"),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
    }

    public static void main(String[] args) {
        Answer.give(current());
    }

    @Override
    public String toString() {
        return "JDK " + version + ", " + system + ", " + cores + " cores";
    }
}
