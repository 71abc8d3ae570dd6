/** What a pool's samples have shown, for the verdict and for any policy. */
@NullMarked
package io.safca.policy.evidence;

import org.jspecify.annotations.NullMarked;
