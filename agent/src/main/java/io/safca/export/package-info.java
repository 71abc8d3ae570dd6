/** The edges that feed other people's monitoring: Prometheus, and the flight recorder. */
@NullMarked
package io.safca.export;

import org.jspecify.annotations.NullMarked;
