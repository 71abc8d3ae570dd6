/** Runs the cycle of monitor, analyse, plan and execute for every pool. */
@NullMarked
package io.safca.loop;

import org.jspecify.annotations.NullMarked;
