package io.safca.plugin;

import io.safca.api.PoolPolicy;
import io.safca.policy.Policy;
import io.safca.protocol.config.PolicyLoader;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.state.Verdict;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The policies of the user's jars, from which each pool gets an instance of its own. */
public final class PolicyJar {
    private final Map<PolicyName, ServiceLoader.Provider<PoolPolicy>> providers = new ConcurrentHashMap<>();
    private final Set<Path> loaded = new HashSet<>();

    /** Makes the jar's policies choosable by name, once. A complaint is an {@link IllegalArgumentException}. */
    public synchronized void load(Path jar) {
        if (!loaded.contains(jar)) {
            providers.putAll(PolicyLoader.load(jar));
            loaded.add(jar);
        }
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
}
