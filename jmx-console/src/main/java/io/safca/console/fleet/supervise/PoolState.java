package io.safca.console.fleet.supervise;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.connection.JolokiaRequest;
import java.util.Set;

/** What a node's agent says of the pool that serves its requests. */
record PoolState(String verdict, long busy, long queue, double throughput, double runMillis, boolean deadlocked) {
    private static final Set<String> OVERLOADED = Set.of("SATURATED", "CPU_BOUND", "DOWNSTREAM", "FAULTY");

    static JolokiaRequest request(String pool) {
        return JolokiaRequest.read(
                "safca:type=Pool,name=" + pool, "Verdict", "BusyThreads", "QueueLength", "Throughput", "RunMeanMillis");
    }

    static PoolState decode(JsonElement answer) {
        JsonObject pool = answer.getAsJsonObject();
        return new PoolState(
                pool.get("Verdict").getAsString(),
                pool.get("BusyThreads").getAsLong(),
                pool.get("QueueLength").getAsLong(),
                pool.get("Throughput").getAsDouble(),
                pool.get("RunMeanMillis").getAsDouble(),
                false);
    }

    PoolState inDeadlock() {
        return new PoolState(verdict, busy, queue, throughput, runMillis, true);
    }

    boolean faulty() {
        return verdict.equals("FAULTY");
    }

    boolean full() {
        return queue > 0 || OVERLOADED.contains(verdict);
    }

    /**
     * How long a task takes just now, by Little's law. The mean run time would not do: it covers half a minute, and leaves out
     * the tasks that have not ended.
     */
    double paceMillis() {
        return busy == 0 ? 0 : 1000.0 * busy / throughput;
    }
}
