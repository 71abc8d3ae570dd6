/** One contender in one incident: the plan, the load and the score. */
@NullMarked
package io.safca.benchmarks.incidents.trial;

import org.jspecify.annotations.NullMarked;
