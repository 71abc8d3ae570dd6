package io.safca.console.fleet.supervise.observe;

import static io.safca.protocol.definition.Measure.BUSY_THREADS;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.RUN_MEAN_MILLIS;
import static io.safca.protocol.definition.Measure.THROUGHPUT;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.connection.JolokiaRequest;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.state.Verdict;
import java.util.Set;

/**
 * What a node's agent says of the pool that serves its requests.
 *
 * @param waitsWithin whether it has found where the workers spend their time, and that is no host, statement, connection or lock
 */
public record PoolLoad(
        String verdict,
        long busy,
        long queue,
        double throughput,
        double runMillis,
        boolean deadlocked,
        boolean waitsWithin) {
    private static final Set<String> OVERLOADED = Set.of(
            Verdict.SATURATED.name(), Verdict.CPU_BOUND.name(), Verdict.DOWNSTREAM.name(), Verdict.FAULTY.name());

    static JolokiaRequest request(String pool) {
        return JolokiaRequest.read(
                MBeanType.POOL.objectName(pool), VERDICT, BUSY_THREADS, QUEUE_LENGTH, THROUGHPUT, RUN_MEAN_MILLIS);
    }

    static PoolLoad decode(JsonElement answer) {
        JsonObject pool = answer.getAsJsonObject();
        return new PoolLoad(
                pool.get(VERDICT.jmxName()).getAsString(),
                pool.get(BUSY_THREADS.jmxName()).getAsLong(),
                pool.get(QUEUE_LENGTH.jmxName()).getAsLong(),
                pool.get(THROUGHPUT.jmxName()).getAsDouble(),
                pool.get(RUN_MEAN_MILLIS.jmxName()).getAsDouble(),
                false,
                false);
    }

    public PoolLoad inDeadlock() {
        return new PoolLoad(verdict, busy, queue, throughput, runMillis, true, waitsWithin);
    }

    public PoolLoad waitingWithin() {
        return new PoolLoad(verdict, busy, queue, throughput, runMillis, deadlocked, true);
    }

    public boolean faulty() {
        return verdict.equals(Verdict.FAULTY.name());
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
