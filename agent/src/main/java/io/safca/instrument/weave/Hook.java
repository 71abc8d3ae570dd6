package io.safca.instrument.weave;

import java.util.List;
import java.util.Map;

/**
 * An advice, and the methods that it goes around. It uses nothing of Byte Buddy.
 *
 * @param advice the name of its class
 * @param methods how each begins, as a name followed by a descriptor
 * @param standIns the server's classes, by the agent's classes that the advice was compiled against in their place; internal names
 */
public record Hook(String advice, List<String> methods, Map<String, String> standIns) {
    public Hook(String advice, String... methods) {
        this(advice, List.of(methods), Map.of());
    }

    public Hook(Class<?> advice, String... methods) {
        this(advice.getName(), methods);
    }

    public boolean goesAround(String name, String descriptor) {
        for (String method : methods) {
            if (method.startsWith(name) && (name + descriptor).startsWith(method)) {
                return true;
            }
        }
        return false;
    }
}
