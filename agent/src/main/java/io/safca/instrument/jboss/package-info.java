/** The {@code EnhancedQueueExecutor} of jboss-threads, which Undertow and Quarkus use. */
@NullMarked
package io.safca.instrument.jboss;

import org.jspecify.annotations.NullMarked;
