package io.safca.instrument;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.WovenJvm;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.FixedValue;
import org.junit.jupiter.api.Test;

/** A server of a version that has no place for the hook. */
class UnknownShapeTest {
    private static final String SERVER = "org.eclipse.jetty.server.Server";

    @Test
    void itRunsUntouchedAndCostsOneLineHoweverOftenItLoads() throws Exception {
        List<String> warnings = WovenJvm.WARNINGS;
        for (int i = 0; i < 2; i++) {
            Class<?> type = new ByteBuddy()
                    .subclass(Object.class)
                    .name(SERVER)
                    .defineMethod("handle", String.class, Visibility.PUBLIC)
                    .intercept(FixedValue.value("handled"))
                    .make()
                    .load(ClassLoader.getPlatformClassLoader(), ClassLoadingStrategy.Default.WRAPPER)
                    .getLoaded();

            assertThat(type.getMethod("handle").invoke(type.getConstructor().newInstance()))
                    .isEqualTo("handled");
            await().until(() -> !warnings.isEmpty());
        }

        assertThat(warnings).singleElement().asString().matches("Jetty.* is not managed in full: .*");
        warnings.clear();
    }
}
