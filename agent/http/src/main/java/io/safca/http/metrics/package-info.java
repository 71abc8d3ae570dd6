/** The metrics of an agent or of a fleet, in Prometheus's text format. */
@NullMarked
package io.safca.http.metrics;

import org.jspecify.annotations.NullMarked;
