package io.safca.console.top.sample;

import io.safca.protocol.mbean.PoolMXBean;
import java.util.function.Consumer;

/** What {@code top} watches: an agent or a fleet. Its methods throw a {@code Failure}. */
public interface SampleSource extends AutoCloseable {
    TopSample sample();

    /** Calls an operation of a pool, and returns its answer. */
    String invoke(String pool, Consumer<PoolMXBean> call);

    /** It may be used again afterwards. */
    @Override
    void close();
}
