/** Tables, durations and safe text for a terminal. */
@NullMarked
package io.safca.console.text;

import org.jspecify.annotations.NullMarked;
