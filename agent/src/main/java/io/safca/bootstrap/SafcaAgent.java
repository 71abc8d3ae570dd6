package io.safca.bootstrap;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What {@code -javaagent} calls. It loads the agent in a class loader of its own, and never throws. */
public final class SafcaAgent {
    private static final int OLDEST_JAVA = 17;
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private SafcaAgent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            String java = System.getProperty("java.specification.version");
            if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
                say("needs Java " + OLDEST_JAVA + " or newer, and this is " + java
                        + "; the application runs untouched");
            } else if (STARTED.getAndSet(true)) {
                say("is already running in this JVM; the second -javaagent and its options are ignored");
            } else {
                start(options == null ? "" : options, instrumentation);
            }
        } catch (Throwable e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            say("could not start (" + cause + "); the application runs untouched");
        }
    }

    private static void start(String options, Instrumentation instrumentation) throws Exception {
        File jar = new File(SafcaAgent.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        ClassLoader isolated = new IsolatedLoader(jar);
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(isolated);
        try {
            Class.forName("io.safca.loop.Agent", true, isolated)
                    .getMethod("start", String.class, String.class, Instrumentation.class)
                    .invoke(null, SafcaAgent.class.getPackage().getImplementationVersion(), options, instrumentation);
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    private static void say(String what) {
        System.err.println("WARN safca - SAFCA " + what);
    }
}
