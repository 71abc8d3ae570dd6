package io.safca.bootstrap;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** What {@code -javaagent} and the attach API call. It loads the agent in a class loader of its own, and never throws. */
public final class SafcaAgent {
    private static final int OLDEST_JAVA = 17;

    /**
     * The attach API brings nothing back from an agent, but it can read system properties. This one says how the last attach
     * went: {@code running}, or {@code started} or {@code failed} with a colon and the details.
     */
    private static final String OUTCOME = "io.safca.attach";

    private static boolean running;

    private SafcaAgent() {}

    public static synchronized void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            if (running) {
                say("is already running in this JVM; the second -javaagent and its options are ignored");
            } else {
                load("start", options, instrumentation);
            }
        } catch (Throwable e) {
            giveUp(e);
        }
    }

    public static synchronized void agentmain(@Nullable String options, Instrumentation instrumentation) {
        String outcome;
        try {
            outcome = running ? "running" : "started:" + load("attach", options, instrumentation);
        } catch (Throwable e) {
            outcome = "failed:" + giveUp(e);
        }
        try {
            System.setProperty(OUTCOME, outcome);
        } catch (SecurityException e) {
            say("may not set the property " + OUTCOME + ", so the console cannot learn the outcome, which is "
                    + outcome);
        }
    }

    private static ClassLoader isolatedLoader() throws Exception {
        return new IsolatedLoader(new File(SafcaAgent.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()));
    }

    /** Calls a method of {@code Agent}, and returns its greeting. */
    private static Object load(String method, @Nullable String options, Instrumentation instrumentation)
            throws Exception {
        String java = System.getProperty("java.specification.version");
        if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
            throw new IllegalStateException("it needs Java " + OLDEST_JAVA + " or newer, and this is " + java);
        }
        ClassLoader isolated = isolatedLoader();
        String version = SafcaAgent.class.getPackage().getImplementationVersion();
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(isolated);
        try {
            Object greeting = Class.forName("io.safca.startup.Agent", true, isolated)
                    .getMethod(method, String.class, String.class, Instrumentation.class)
                    .invoke(null, version, options == null ? "" : options, instrumentation);
            running = true;
            return greeting;
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    /** Says why the agent does not run, and returns that. */
    private static String giveUp(Throwable failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        String why = String.valueOf(cause instanceof IllegalStateException ? cause.getMessage() : cause);
        say("did not start: " + why + "; the application runs untouched");
        return why;
    }

    private static void say(String what) {
        System.err.println("WARN safca - SAFCA " + what);
    }
}
