package io.safca.console.fleet.supervise.observe;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.connection.JolokiaRequest;
import java.util.Set;

/** What a node's agent says of the pool that serves its requests. */
public record PoolLoad(String verdict, long busy, long queue, double throughput, double runMillis, boolean deadlocked) {
    private static final Set<String> OVERLOADED = Set.of("SATURATED", "CPU_BOUND", "DOWNSTREAM", "FAULTY");

    static JolokiaRequest request(String pool) {
        return JolokiaRequest.read(
                "safca:type=Pool,name=" + pool, "Verdict", "BusyThreads", "QueueLength", "Throughput", "RunMeanMillis");
    }

    static PoolLoad decode(JsonElement answer) {
        JsonObject pool = answer.getAsJsonObject();
        return new PoolLoad(
                pool.get("Verdict").getAsString(),
                pool.get("BusyThreads").getAsLong(),
                pool.get("QueueLength").getAsLong(),
                pool.get("Throughput").getAsDouble(),
                pool.get("RunMeanMillis").getAsDouble(),
                false);
    }

    public PoolLoad inDeadlock() {
        return new PoolLoad(verdict, busy, queue, throughput, runMillis, true);
    }

    public boolean faulty() {
        return verdict.equals("FAULTY");
    }

    public boolean full() {
        return queue > 0 || OVERLOADED.contains(verdict);
    }

    /**
     * How long a task takes just now, by Little's law. The mean run time would not do: it covers half a minute, and leaves out
     * the tasks that have not ended.
     */
    public double paceMillis() {
        return busy == 0 ? 0 : 1000.0 * busy / throughput;
    }
}
