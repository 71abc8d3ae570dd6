/** Inserts calls into a class, and puts the hooks that they call where every class loader finds them. */
@NullMarked
package io.safca.instrument.weave;

import org.jspecify.annotations.NullMarked;
