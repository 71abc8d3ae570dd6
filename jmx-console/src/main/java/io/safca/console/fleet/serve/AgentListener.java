package io.safca.console.fleet.serve;

import io.safca.console.connection.Failure;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.MBeanInfo;

/** The listener in the agent's jar. A fleet has the agent's own guards, metrics and dashboard, so the two cannot disagree. */
public record AgentListener(Path jar) {
    /** By the {@code type} in an ObjectName. */
    public Map<String, MBeanInfo> beanTypes() {
        Map<String, MBeanInfo> types = new HashMap<>();
        ((Map<?, ?>) call("beanTypes", List.of())).forEach((type, info) -> types.put((String) type, (MBeanInfo) info));
        return types;
    }

    /** Serves this JVM's {@code safca} MBeans until it ends, and returns Jolokia's URL. The options are named as the agent's. */
    public String listen(Map<String, String> options, Supplier<String> snapshot) {
        return call("listen", List.of(Map.class, Supplier.class), options, snapshot)
                .toString();
    }

    private Object call(String method, List<Class<?>> types, Object... arguments) {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            return loader.loadClass("io.safca.bootstrap.SafcaAgent")
                    .getMethod(method, types.toArray(Class<?>[]::new))
                    .invoke(null, arguments);
        } catch (InvocationTargetException e) {
            Throwable cause = e;
            while (cause instanceof InvocationTargetException wrapper) {
                cause = wrapper.getTargetException();
            }
            throw new Failure("cannot serve: " + (cause instanceof IOException ? cause.getMessage() : cause), e);
        } catch (IOException | ReflectiveOperationException e) {
            throw new Failure(
                    "the agent in " + jar + " cannot serve a fleet (" + e + "): use that of this console's version", e);
        }
    }
}
