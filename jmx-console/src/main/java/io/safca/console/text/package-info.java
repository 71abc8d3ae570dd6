/** What the operator reads: tables, failures, and text that is safe for a terminal. */
@NullMarked
package io.safca.console.text;

import org.jspecify.annotations.NullMarked;
