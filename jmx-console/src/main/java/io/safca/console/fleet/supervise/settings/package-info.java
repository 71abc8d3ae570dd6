/** The supervisor's file: its limits, its probes and the operator's commands. */
@NullMarked
package io.safca.console.fleet.supervise.settings;

import org.jspecify.annotations.NullMarked;
