/** From a round's diagnosis to actions, with no clock, thread or connection. */
@NullMarked
package io.safca.console.fleet.supervise.plan;

import org.jspecify.annotations.NullMarked;
