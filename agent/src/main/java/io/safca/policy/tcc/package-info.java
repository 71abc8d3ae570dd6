/** Throughput-guided concurrency control. */
@NullMarked
package io.safca.policy.tcc;

import org.jspecify.annotations.NullMarked;
