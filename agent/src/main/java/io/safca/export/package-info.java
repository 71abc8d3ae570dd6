/** Events for the flight recorder. */
@NullMarked
package io.safca.export;

import org.jspecify.annotations.NullMarked;
