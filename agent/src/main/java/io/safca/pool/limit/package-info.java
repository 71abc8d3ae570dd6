/** What limits a loan, other than its plan and failing tasks: the JVM's budget, the heap, the thread factory and idle workers. */
@NullMarked
package io.safca.pool.limit;

import org.jspecify.annotations.NullMarked;
