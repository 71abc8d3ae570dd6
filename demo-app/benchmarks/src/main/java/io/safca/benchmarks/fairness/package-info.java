/** How two pools share one bottleneck. */
@NullMarked
package io.safca.benchmarks.fairness;

import org.jspecify.annotations.NullMarked;
