/** What the agent costs in start-up time, idle CPU, heap and MBeans. */
@NullMarked
package io.safca.benchmarks.footprint;

import org.jspecify.annotations.NullMarked;
