/** SAFCA-R, which switches when no task completes. */
@NullMarked
package io.safca.policy.recovery;

import org.jspecify.annotations.NullMarked;
