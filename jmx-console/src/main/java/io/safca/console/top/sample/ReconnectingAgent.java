package io.safca.console.top.sample;

import io.safca.console.agent.RemoteAgent;
import io.safca.protocol.mbean.PoolMXBean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection that is made again after it was lost. One thread calls it; another may close it. */
public final class ReconnectingAgent implements SampleSource {
    private final Supplier<RemoteAgent> connector;
    private volatile @Nullable RemoteAgent agent;

    public ReconnectingAgent(Supplier<RemoteAgent> connector) {
        this.connector = connector;
    }

    @Override
    public TopSample sample() {
        return call(TopSample::take);
    }

    @Override
    public String invoke(String pool, Consumer<PoolMXBean> call) {
        return call(connected -> connected.invoke(pool, call).getAsString());
    }

    /** Never repeats the call: a change that timed out may have taken effect. */
    private <T> T call(Function<RemoteAgent, T> call) {
        RemoteAgent connected = agent;
        if (connected == null) {
            connected = connector.get();
            agent = connected;
        }
        return call.apply(connected);
    }

    /** The next call connects anew. */
    @Override
    public void close() {
        RemoteAgent connected = agent;
        agent = null;
        if (connected != null) {
            connected.close();
        }
    }
}
