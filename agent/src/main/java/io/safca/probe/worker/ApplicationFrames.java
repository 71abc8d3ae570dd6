package io.safca.probe.worker;

import io.safca.protocol.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Tells the application's own frames from those of libraries. Classes that share the main class's organisation are its own. Where a stack has
 * none, as in a stand-alone server, any class is that no well-known library has.
 */
final class ApplicationFrames {
    private static final List<String> JDK = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.");

    private static final List<String> LIBRARIES = List.of(
            "akka.",
            "ch.qos.",
            "clojure.",
            "com.amazonaws.",
            "com.azure.",
            "com.datastax.",
            "com.fasterxml.",
            "com.github.benmanes.",
            "com.google.",
            "com.ibm.db2.",
            "com.mchange.",
            "com.microsoft.",
            "com.mongodb.",
            "com.mysql.",
            "com.netflix.",
            "com.rabbitmq.",
            "com.squareup.",
            "com.zaxxer.",
            "feign.",
            "groovy.",
            "io.agroal.",
            "io.github.resilience4j.",
            "io.grpc.",
            "io.lettuce.",
            "io.micrometer.",
            "io.micronaut.",
            "io.netty.",
            "io.opentelemetry.",
            "io.quarkus.",
            "io.reactivex.",
            "io.smallrye.",
            "io.undertow.",
            "io.vertx.",
            "jakarta.",
            "kotlin.",
            "kotlinx.",
            "okhttp3.",
            "okio.",
            "oracle.",
            "org.apache.",
            "org.aspectj.",
            "org.codehaus.",
            "org.eclipse.",
            "org.elasticsearch.",
            "org.glassfish.",
            "org.h2.",
            "org.hibernate.",
            "org.jboss.",
            "org.jdbi.",
            "org.jooq.",
            "org.mariadb.",
            "org.mybatis.",
            "org.postgresql.",
            "org.redisson.",
            "org.slf4j.",
            "org.springframework.",
            "org.sqlite.",
            "org.wildfly.",
            "org.xnio.",
            "reactor.",
            "redis.clients.",
            "retrofit2.",
            "scala.",
            "software.amazon.",
            "tools.jackson.");

    /** The agent's packages in which a worker can be. */
    private static final List<String> AGENT = List.of(
            "io.safca.call.",
            "io.safca.endpoint.",
            "io.safca.instrument.",
            "io.safca.jdbc.",
            "io.safca.pool.",
            "io.safca.thread.");

    private static final String SCHEDULED_TASK = "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask";

    private static final List<String> GENERATED = List.of("$$Lambda", "$$SpringCGLIB", "$$Enhancer", "$Proxy");

    static final ApplicationFrames OF_JVM = new ApplicationFrames(mainClass());

    private final @Nullable String organisation;

    ApplicationFrames(String mainClass) {
        String[] names = mainClass.split("\\.", -1);
        int depth = Math.min(names.length - 1, names.length > 1 && names[1].equals("github") ? 3 : 2);
        this.organisation = depth == 0 || startsWithAny(mainClass, LIBRARIES)
                ? null
                : String.join(".", List.of(names).subList(0, depth)) + ".";
    }

    /** The index of the innermost frame that is the application's, or else not the JDK's, or else 0. */
    int own(StackTraceElement[] stack) {
        int own = first(stack, type -> organisation != null && type.startsWith(organisation));
        own = own >= 0 ? own : first(stack, type -> !startsWithAny(type, LIBRARIES));
        return Math.max(0, own >= 0 ? own : first(stack, type -> true));
    }

    private static int first(StackTraceElement[] stack, Predicate<String> wanted) {
        for (int i = 0; i < stack.length; i++) {
            String type = stack[i].getClassName();
            if (!startsWithAny(type, JDK)
                    && !startsWithAny(type, AGENT)
                    && GENERATED.stream().noneMatch(type::contains)
                    && wanted.test(type)) {
                return i;
            }
        }
        return -1;
    }

    String describe(StackTraceElement[] stack) {
        if (stack.length == 0) {
            return "no frame";
        }
        StackTraceElement frame = stack[own(stack)];
        String source = frame.getFileName() == null
                ? ""
                : frame.getFileName() + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
        return Text.plain(frame.getClassName() + "." + frame.getMethodName() + "(" + source + ")");
    }

    /** The method that the application's frame has called, such as {@code Thread.sleep}; empty if it has called none. */
    String callee(StackTraceElement[] stack) {
        int own = own(stack);
        return own == 0 ? "" : shortName(stack[own - 1]);
    }

    /** The application's outermost method under a scheduled task, such as {@code Reports.export}; empty in any other stack. */
    String scheduledJob(StackTraceElement[] stack) {
        List<StackTraceElement> outermostFirst = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (frame.getClassName().equals(SCHEDULED_TASK)) {
                return outermostFirst.isEmpty() ? "" : jobIn(outermostFirst);
            }
            outermostFirst.add(0, frame);
        }
        return "";
    }

    /** A lambda's name says little, so it is named for its line, and for the application's method that it has called. */
    private String jobIn(List<StackTraceElement> outermostFirst) {
        StackTraceElement[] frames = outermostFirst.toArray(StackTraceElement[]::new);
        int index = own(frames);
        StackTraceElement job = frames[index];
        if (!job.getMethodName().startsWith("lambda$") || job.getFileName() == null) {
            return shortName(job);
        }
        StackTraceElement[] called = Arrays.copyOfRange(frames, index + 1, frames.length);
        int inner = first(called, type -> !startsWithAny(type, LIBRARIES));
        return (inner < 0 ? "lambda" : shortName(called[inner])) + " from " + job.getFileName() + ":"
                + job.getLineNumber();
    }

    private static String shortName(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.substring(type.lastIndexOf('.') + 1) + "." + frame.getMethodName();
    }

    private static boolean startsWithAny(String type, List<String> prefixes) {
        return prefixes.stream().anyMatch(type::startsWith);
    }

    /** Empty if it cannot be told. With {@code -jar}, the command begins with the class path. */
    private static String mainClass() {
        String command = System.getProperty("sun.java.command", "");
        String classPath = System.getProperty("java.class.path", "");
        if (classPath.isEmpty() || !(command + " ").startsWith(classPath + " ")) {
            String main = command.split(" ", 2)[0];
            return main.substring(main.indexOf('/') + 1);
        }
        try (JarFile jar = new JarFile(classPath, false)) {
            Manifest manifest = jar.getManifest();
            String start =
                    manifest == null ? null : manifest.getMainAttributes().getValue("Start-Class");
            String main = manifest == null ? null : manifest.getMainAttributes().getValue("Main-Class");
            return start != null ? start : main != null ? main : "";
        } catch (IOException | SecurityException e) {
            return "";
        }
    }
}
