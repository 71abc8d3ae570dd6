package io.safca.instrument;

import io.safca.pool.Pools;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Weaves {@link ThreadPoolExecutor}. The transformer stays registered, because another agent's retransformation starts
 * again from the original bytes.
 */
public final class Weaver implements ClassFileTransformer {
    private volatile @Nullable Throwable failure = new IllegalStateException("the class was not offered for weaving");

    private Weaver() {}

    /** Throws if this JDK's executor is not one that the agent knows, which is then left as it was. */
    public static void install(Instrumentation instrumentation, Pools pools) {
        Weaver weaver = new Weaver();
        try {
            Bridge.open(instrumentation);
            JdkInternals.check();
            Bridge.install(pools, new Adoption(pools));
            Class<?> executor = ThreadPoolExecutor.class;
            instrumentation.addTransformer(weaver, true);
            instrumentation.retransformClasses(executor);
        } catch (IOException
                | ReflectiveOperationException
                | UnmodifiableClassException
                | RuntimeException
                | LinkageError e) {
            weaver.failure = e;
        }
        Throwable failure = weaver.failure;
        if (failure != null) {
            instrumentation.removeTransformer(weaver);
            throw new IllegalStateException("ThreadPoolExecutor cannot be woven: " + failure, failure);
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined != ThreadPoolExecutor.class) {
            return null;
        }
        try {
            byte[] woven = ExecutorWeave.apply(bytes);
            failure = null;
            return woven;
        } catch (RuntimeException | LinkageError e) {
            failure = e;
            return null;
        }
    }
}
