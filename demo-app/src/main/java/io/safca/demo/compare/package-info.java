/** Runs that start the server in fresh JVMs, with and without the agent, and report on them. */
@NullMarked
package io.safca.demo.compare;

import org.jspecify.annotations.NullMarked;
