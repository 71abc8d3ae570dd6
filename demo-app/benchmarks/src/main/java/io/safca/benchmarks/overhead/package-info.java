/** What the agent adds to the cost of a task, measured with JMH. */
@NullMarked
package io.safca.benchmarks.overhead;

import org.jspecify.annotations.NullMarked;
