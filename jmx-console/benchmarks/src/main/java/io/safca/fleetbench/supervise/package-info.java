/** The supervisor against add-only provisioning, behind HAProxy. */
@NullMarked
package io.safca.fleetbench.supervise;

import org.jspecify.annotations.NullMarked;
