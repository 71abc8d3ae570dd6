/**
 * What {@code safca top} shows. Samples and keys change a {@code View}, {@code Screen} turns that into lines, and only
 * {@code LiveView} has threads and a terminal.
 */
@NullMarked
package io.safca.console.top;

import org.jspecify.annotations.NullMarked;
