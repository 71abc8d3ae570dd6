/** Changes in two phases, with a process killed or paused at each step. */
@NullMarked
package io.safca.benchmarks.fleet.commit;

import org.jspecify.annotations.NullMarked;
