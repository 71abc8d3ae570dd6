/** Reads lines of text and HTTP answers, each within its limit. */
@NullMarked
package io.safca.console.input;

import org.jspecify.annotations.NullMarked;
