/** A small fleet on one machine, to look at. */
@NullMarked
package io.safca.demo.fleet;

import org.jspecify.annotations.NullMarked;
