/**
 * Provisioning with restarts, after DynAlloc-SR (Lopes, Cirne and Brasileiro, 2004). Each round, the {@code Observer} looks,
 * the {@code TierPlanner} decides from what it saw and the time alone, and the {@code ActionRunner} runs the configured commands.
 */
@NullMarked
package io.safca.console.fleet.supervise;

import org.jspecify.annotations.NullMarked;
