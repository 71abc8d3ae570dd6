/** The cluster's probes: whether they are exact, and what a refresh costs as the nodes grow in number. */
@NullMarked
package io.safca.benchmarks.fleet.scale;

import org.jspecify.annotations.NullMarked;
