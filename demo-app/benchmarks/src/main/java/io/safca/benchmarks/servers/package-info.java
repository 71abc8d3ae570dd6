/** Real servers under bursts, a limit downstream and hangs, each without and with the agent. */
@NullMarked
package io.safca.benchmarks.servers;

import org.jspecify.annotations.NullMarked;
