/** The commands for one JVM. */
@NullMarked
package io.safca.console.cli.jvm;

import org.jspecify.annotations.NullMarked;
