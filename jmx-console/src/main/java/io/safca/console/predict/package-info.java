/** Simulates the net of a pool, and says what it finds. All times are in milliseconds. */
@NullMarked
package io.safca.console.predict;

import org.jspecify.annotations.NullMarked;
