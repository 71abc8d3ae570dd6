/** The values of a pool's settings: its architecture, mode, policy, ceiling, size and thresholds. */
@NullMarked
package io.safca.protocol.settings;

import org.jspecify.annotations.NullMarked;
