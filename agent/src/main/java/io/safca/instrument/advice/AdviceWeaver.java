package io.safca.instrument.advice;

import io.safca.pool.Pools;
import java.lang.instrument.Instrumentation;
import java.util.function.Consumer;

/** Weaves the hooks that are written with Advice. */
public final class AdviceWeaver {
    private AdviceWeaver() {}

    public static void install(Instrumentation instrumentation, Pools pools, Consumer<String> warnings) {}
}
