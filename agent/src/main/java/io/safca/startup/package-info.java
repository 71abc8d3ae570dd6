/** Puts the agent together, and has what the entry point calls by name. */
@NullMarked
package io.safca.startup;

import org.jspecify.annotations.NullMarked;
