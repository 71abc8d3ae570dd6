/** Starts the fresh JVM in which each measurement runs. */
@NullMarked
package io.safca.benchmarks.jvm;

import org.jspecify.annotations.NullMarked;
