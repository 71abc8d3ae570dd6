package io.safca.console.cli.jvm;

import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.THROUGHPUT;
import static io.safca.protocol.mbean.PoolAttribute.KIND;
import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.connection.Pause;
import io.safca.protocol.mbean.PoolMXBean;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The ordinary pools that are overloaded or hung as the agent arrives. It lends them nothing until an operator asks. */
final class UnmanagedOverloads {
    /** An agent with no history of a pool takes two seconds to tell a hang from slow tasks. */
    private static final Duration LONGEST_WATCH = Duration.ofSeconds(4);

    private static final Duration LOOK_EVERY = Duration.ofMillis(200);

    private UnmanagedOverloads() {}

    /** The agent's explanation of each, which has the command that lets it help. It waits only while one has a backlog. */
    static List<String> explain(RemoteAgent agent) {
        long deadline = System.nanoTime() + LONGEST_WATCH.toNanos();
        List<JsonObject> waiting = withBacklog(agent);
        while (!waiting.stream().allMatch(UnmanagedOverloads::hasVerdict) && System.nanoTime() < deadline) {
            Pause.of(LOOK_EVERY);
            waiting = withBacklog(agent);
        }
        return waiting.stream()
                .filter(pool -> Set.of(Verdict.FAULTY.name(), Verdict.SATURATED.name())
                        .contains(pool.get(VERDICT.key()).getAsString()))
                .map(pool -> agent.invoke(pool.get("name").getAsString(), PoolMXBean::explain)
                        .getAsString()
                        .stripTrailing())
                .toList();
    }

    private static List<JsonObject> withBacklog(RemoteAgent agent) {
        return agent.pools().stream()
                .filter(pool -> pool.get(KIND.key()).getAsString().equals(Kind.ORDINARY.name())
                        && !pool.get(MANAGED.key()).getAsBoolean()
                        && pool.get(QUEUE_LENGTH.key()).getAsLong() > 0)
                .toList();
    }

    private static boolean hasVerdict(JsonObject pool) {
        return pool.get(VERDICT.key()).getAsString().equals(Verdict.FAULTY.name())
                || pool.get(THROUGHPUT.key()).getAsDouble() > 0;
    }
}
