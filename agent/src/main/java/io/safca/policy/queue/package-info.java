/** SAFCA-Q, which switches on a full queue. */
@NullMarked
package io.safca.policy.queue;

import org.jspecify.annotations.NullMarked;
