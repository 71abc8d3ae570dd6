/** Monitor: samples of a pool, its histograms, and the composite probe of the whole JVM. */
@NullMarked
package io.safca.probe;

import org.jspecify.annotations.NullMarked;
