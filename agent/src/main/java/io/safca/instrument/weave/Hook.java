package io.safca.instrument.weave;

import java.util.List;

/**
 * An advice, and the methods that it goes around. It uses nothing of Byte Buddy.
 *
 * @param advice the name of its class
 * @param methods how each begins, as a name followed by a descriptor
 */
public record Hook(String advice, List<String> methods) {
    public Hook(String advice, String... methods) {
        this(advice, List.of(methods));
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
