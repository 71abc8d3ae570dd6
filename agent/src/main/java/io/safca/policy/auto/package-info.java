/** The default policy, which lends at once and checks the loan by throughput. */
@NullMarked
package io.safca.policy.auto;

import org.jspecify.annotations.NullMarked;
