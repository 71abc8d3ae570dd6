/** Undertow. */
@NullMarked
package io.safca.instrument.server.undertow;

import org.jspecify.annotations.NullMarked;
