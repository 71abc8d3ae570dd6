/** Deterministic and stochastic Petri nets: their parts, a simulator and a drawing. It knows nothing of pools. */
@NullMarked
package io.safca.console.petri;

import org.jspecify.annotations.NullMarked;
