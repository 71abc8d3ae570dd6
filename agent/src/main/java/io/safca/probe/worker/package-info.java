/** Follows a pool's workers: how old their tasks are, and what they wait for. */
@NullMarked
package io.safca.probe.worker;

import org.jspecify.annotations.NullMarked;
