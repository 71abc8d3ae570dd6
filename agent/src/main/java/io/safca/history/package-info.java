/** The recent figures of busy pools, at a falling resolution and within a bound of memory. */
@NullMarked
package io.safca.history;

import org.jspecify.annotations.NullMarked;
