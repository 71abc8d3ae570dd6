/** The commands of {@code safca fleet}. */
@NullMarked
package io.safca.console.cli.fleet;

import org.jspecify.annotations.NullMarked;
