/** The commands that record a run and predict from it. */
@NullMarked
package io.safca.console.cli.plan;

import org.jspecify.annotations.NullMarked;
