/** Quarkus. */
@NullMarked
package io.safca.instrument.server.quarkus;

import org.jspecify.annotations.NullMarked;
