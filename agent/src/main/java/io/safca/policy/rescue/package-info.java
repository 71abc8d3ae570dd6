/** Loans that replace stuck or deadlocked workers. */
@NullMarked
package io.safca.policy.rescue;

import org.jspecify.annotations.NullMarked;
