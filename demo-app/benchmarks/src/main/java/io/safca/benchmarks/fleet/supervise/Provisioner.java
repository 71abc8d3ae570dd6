package io.safca.benchmarks.fleet.supervise;

import java.io.IOException;

/** A contender at work. Closing it stops it, and throws if it had failed. */
interface Provisioner extends AutoCloseable {
    /** What it has printed. */
    String log() throws IOException;

    @Override
    void close() throws IOException;
}
