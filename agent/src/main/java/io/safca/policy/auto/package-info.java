/** The default policy, which lends at once, and keeps the loan while it helps. */
@NullMarked
package io.safca.policy.auto;

import org.jspecify.annotations.NullMarked;
