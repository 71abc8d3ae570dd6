/** Measures what the pools run on: processors, heap, collectors and the container. */
@NullMarked
package io.safca.probe.host;

import org.jspecify.annotations.NullMarked;
