/** The entry point of the {@code safca} command. */
@NullMarked
package io.safca.console;

import org.jspecify.annotations.NullMarked;
