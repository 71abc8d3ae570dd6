/** A fleet's budget of threads, handed out as leases, and turns to explore it. */
@NullMarked
package io.safca.console.fleet.budget;

import org.jspecify.annotations.NullMarked;
