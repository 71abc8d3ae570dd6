package io.safca.instrument;

import io.safca.blind.BlindSpots;
import io.safca.instrument.advice.AdviceWeaver;
import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.instrument.weave.Bridge;
import io.safca.pool.Pools;
import io.safca.thread.AgentThreads;
import io.safca.thread.Privileged;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the executors of every {@link Family}, those that are loaded and those to come. The transformer stays registered,
 * because another agent's retransformation starts again from the original bytes.
 */
public final class Weaver implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final Dispatchers dispatchers;
    private final Adoption adoption;
    private final BlindSpots blindSpots;

    /** By a class's internal name. */
    private final Map<String, Family> families = new HashMap<>();

    private volatile @Nullable Throwable jdkFailure =
            new IllegalStateException("the class was not offered for weaving");

    private Weaver(Instrumentation instrumentation, Pools pools, BlindSpots blindSpots) {
        this.instrumentation = instrumentation;
        this.adoption = new Adoption(pools, blindSpots);
        this.dispatchers = new Dispatchers(pools, adoption, instrumentation, blindSpots);
        this.blindSpots = blindSpots;
        for (Family family : Family.values()) {
            for (String className : family.woven()) {
                families.put(className.replace('.', '/'), family);
            }
        }
    }

    /**
     * Throws if this JDK's executor is not one that the agent knows, which is then left as it was. Any other that it does not
     * know is left alone, as a blind spot. Returns the weaver of the hooks that are put in later.
     */
    public static JdkWeaver install(Instrumentation instrumentation, Pools pools, BlindSpots blindSpots) {
        Bridge.open(
                instrumentation,
                Object.class.getModule(),
                "java.util.concurrent",
                "java.util.concurrent.locks",
                "java.lang");
        Weaver weaver = new Weaver(instrumentation, pools, blindSpots);
        weaver.weaveJdk();
        JdkWeaver jdk = new JdkWeaver(instrumentation, blindSpots);
        instrumentation.addTransformer(jdk, true);
        Class<?>[] loaded = instrumentation.getAllLoadedClasses();
        weaver.weaveLoaded(loaded);
        jdk.weaveLoaded(loaded);
        AdviceWeaver.install(instrumentation, pools, blindSpots);
        for (Object executor : Discovery.executors()) {
            AgentThreads.run(() -> weaver.adoption.tryAdopt(executor)); // A hung thread may hold the executor's lock.
        }
        return jdk;
    }

    private void weaveJdk() {
        try {
            ExecutorInternals.check(ThreadPoolExecutor.class);
            dispatchers.install(Family.JDK);
            instrumentation.addTransformer(this, true);
            instrumentation.retransformClasses(ThreadPoolExecutor.class);
        } catch (IOException
                | ReflectiveOperationException
                | UnmodifiableClassException
                | RuntimeException
                | LinkageError e) {
            jdkFailure = e;
        }
        Throwable failure = jdkFailure;
        if (failure != null) {
            instrumentation.removeTransformer(this);
            throw new IllegalStateException("ThreadPoolExecutor cannot be woven: " + failure, failure);
        }
    }

    /** A family's classes change together, so that no worker sees half of its hooks. */
    private void weaveLoaded(Class<?>[] types) {
        Map<Family, List<Class<?>>> loaded = new EnumMap<>(Family.class);
        for (Class<?> type : types) {
            Family family = families.get(type.getName().replace('.', '/'));
            if (family != null && family != Family.JDK) {
                loaded.computeIfAbsent(family, unused -> new ArrayList<>()).add(type);
            }
        }
        for (Map.Entry<Family, List<Class<?>>> each : loaded.entrySet()) {
            try {
                instrumentation.retransformClasses(each.getValue().toArray(new Class<?>[0]));
            } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
                each.getValue()
                        .forEach(type -> leaveAlone(each.getKey(), type.getClassLoader(), type.getProtectionDomain()));
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        Family family = name == null ? null : families.get(name);
        if (name == null || family == null) {
            return null;
        }
        return Privileged.<byte @Nullable []>get(() -> weave(family, module, loader, domain, name, bytes));
    }

    private byte @Nullable [] weave(
            Family family,
            Module module,
            @Nullable ClassLoader loader,
            @Nullable ProtectionDomain domain,
            String name,
            byte[] bytes) {
        try {
            String className = name.replace('/', '.');
            dispatchers.install(family);
            Bridge.open(instrumentation, module, className.substring(0, className.lastIndexOf('.')));
            byte[] woven = family.weave(className, bytes);
            if (family == Family.JDK) {
                jdkFailure = null;
            }
            return woven;
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            if (family == Family.JDK) {
                jdkFailure = e;
            } else {
                leaveAlone(family, loader, domain);
            }
            return null;
        }
    }

    private void leaveAlone(Family family, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        adoption.ban(family, loader);
        blindSpots.report(family.unknownIn(loader, domain));
    }
}
