package io.safca.pool;

import io.safca.blind.BlindSpots;
import io.safca.instrument.Weaver;
import io.safca.pool.architecture.Architectures;
import io.safca.pool.limit.Budget;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** This JVM, woven once. No control loop runs in it, so nothing mends what the task path gets wrong. */
public final class WovenJvm {
    public static final Duration PATIENCE = Duration.ofSeconds(20);

    static final Set<TestPool> OPEN = ConcurrentHashMap.newKeySet();

    static final Queue<Pool> NAMED = new ConcurrentLinkedQueue<>();

    public static final Pools POOLS = new Pools(new Budget(1000), new Architectures(), pool -> {
        NAMED.add(pool);
        OPEN.forEach(each -> each.named(pool));
    });

    public static final List<String> WARNINGS = new CopyOnWriteArrayList<>();

    static {
        Weaver.install(ByteBuddyAgent.getInstrumentation(), POOLS, new BlindSpots(WARNINGS::add));
    }

    private WovenJvm() {}

    /** Waits for a state with no executor of its own. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(PATIENCE);
    }
}
