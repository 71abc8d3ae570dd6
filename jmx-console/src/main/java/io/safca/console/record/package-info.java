/** Recordings of an agent's pools: writing them, reading them, and making one of an agent's history. */
@NullMarked
package io.safca.console.record;

import org.jspecify.annotations.NullMarked;
