/** A recording, and the advice that follows from it, as one HTML page. */
@NullMarked
package io.safca.console.report;

import org.jspecify.annotations.NullMarked;
