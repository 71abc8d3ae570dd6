/** Recalls a loan that makes tasks fail, and learns how many threads a pool can safely have. */
@NullMarked
package io.safca.pool.failure;

import org.jspecify.annotations.NullMarked;
