package io.safca.protocol.config;

import io.safca.api.PoolPolicy;
import io.safca.protocol.Text;
import io.safca.protocol.settings.PolicyName;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Loads the user's own policies. Their classes see the JDK and the policy interface, and neither the agent nor the application. */
public final class PolicyLoader {
    private PolicyLoader() {}

    /** Makes the jar's policies choosable by name. A complaint is an {@link IllegalArgumentException}. */
    public static Map<PolicyName, ServiceLoader.Provider<PoolPolicy>> load(Path jar) {
        String which = "policy-jar " + Text.plain(jar.toString());
        if (!Files.isRegularFile(jar)) {
            throw new IllegalArgumentException(which + " does not exist");
        }
        Map<PolicyName, ServiceLoader.Provider<PoolPolicy>> found = new HashMap<>();
        try {
            ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, new ApiOnly());
            for (ServiceLoader.Provider<PoolPolicy> provider :
                    ServiceLoader.load(PoolPolicy.class, loader).stream().toList()) {
                String name = provider.get().name();
                if (found.put(PolicyName.register(name), provider) != null) {
                    throw new IllegalArgumentException("two policies are named " + name);
                }
            }
        } catch (IOException | RuntimeException | ServiceConfigurationError | LinkageError e) {
            String cause = e instanceof IllegalArgumentException
                    ? e.getMessage()
                    : e + (e.getCause() == null ? "" : ": " + e.getCause());
            throw new IllegalArgumentException(which + " cannot be used: " + Text.plain(String.valueOf(cause)));
        }
        if (found.isEmpty()) {
            throw new IllegalArgumentException(
                    which + " is no jar that names a class in META-INF/services/" + PoolPolicy.class.getName());
        }
        return found;
    }

    private static final class ApiOnly extends ClassLoader {
        ApiOnly() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith(PoolPolicy.class.getName())) {
                return Class.forName(name, false, PoolPolicy.class.getClassLoader());
            }
            throw new ClassNotFoundException(name);
        }
    }
}
