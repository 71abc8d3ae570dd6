/** Recordings of an agent's pools: writing them, reading them, and the page made from one. */
@NullMarked
package io.safca.console.record;

import org.jspecify.annotations.NullMarked;
