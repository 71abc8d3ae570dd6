/** The workers of Vert.x. */
@NullMarked
package io.safca.instrument.server.vertx;

import org.jspecify.annotations.NullMarked;
