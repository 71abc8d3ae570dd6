/** Jetty. */
@NullMarked
package io.safca.instrument.server.jetty;

import org.jspecify.annotations.NullMarked;
