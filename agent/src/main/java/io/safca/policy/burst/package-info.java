/** SAFCA-A and SAFCA-B, which switch on a jump in the arrival rate. */
@NullMarked
package io.safca.policy.burst;

import org.jspecify.annotations.NullMarked;
