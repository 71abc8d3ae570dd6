/** Jetty's {@code QueuedThreadPool}. */
@NullMarked
package io.safca.instrument.jetty;

import org.jspecify.annotations.NullMarked;
