/** The JDK's {@code HttpServer}. */
@NullMarked
package io.safca.instrument.server.httpserver;

import org.jspecify.annotations.NullMarked;
