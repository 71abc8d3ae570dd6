/** The commands of safca-demo.jar. */
@NullMarked
package io.safca.demo.cli;

import org.jspecify.annotations.NullMarked;
