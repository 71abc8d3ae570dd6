/** The {@code safca} command: one class for each subcommand, and what they print. */
@NullMarked
package io.safca.console;

import org.jspecify.annotations.NullMarked;
