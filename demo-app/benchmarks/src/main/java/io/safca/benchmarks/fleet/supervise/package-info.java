/** The supervisor against add-only provisioning, behind HAProxy. */
@NullMarked
package io.safca.benchmarks.fleet.supervise;

import org.jspecify.annotations.NullMarked;
