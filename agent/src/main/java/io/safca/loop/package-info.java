/** Runs the cycle of monitor, analyse, plan and execute, and wires the agent together. */
@NullMarked
package io.safca.loop;

import org.jspecify.annotations.NullMarked;
