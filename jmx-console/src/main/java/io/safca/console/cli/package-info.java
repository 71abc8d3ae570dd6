/** What the commands share: options, errors and reports. */
@NullMarked
package io.safca.console.cli;

import org.jspecify.annotations.NullMarked;
