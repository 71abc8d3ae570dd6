package io.safca.plugin;

import io.safca.api.PoolPolicy;
import io.safca.model.PolicyName;
import io.safca.model.Text;
import io.safca.model.Verdict;
import io.safca.policy.Policy;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The user's own policies. Their classes see the JDK and the policy interface, and neither the agent nor the application. */
public final class PolicyJar {
    private final Map<PolicyName, ServiceLoader.Provider<PoolPolicy>> providers = new ConcurrentHashMap<>();
    private final Set<Path> loaded = new HashSet<>();

    /** Makes the jar's policies choosable by name, once. A complaint is an {@link IllegalArgumentException}. */
    public synchronized void load(Path jar) {
        if (loaded.contains(jar)) {
            return;
        }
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
        providers.putAll(found);
        loaded.add(jar);
    }

    /** One for a pool. {@code onAnswer} asks the loop to look, and must not block. */
    public Policy policy(PolicyName name, String pool, long interval, Supplier<Verdict> verdict, Runnable onAnswer) {
        return new UserPolicyRunner(
                () -> Objects.requireNonNull(providers.get(name), "its jar did not load")
                        .get(),
                pool,
                interval,
                verdict,
                onAnswer);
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
