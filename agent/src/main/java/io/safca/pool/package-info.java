/** A pool at run time: the task path, its meters, its loans and its architectures. */
@NullMarked
package io.safca.pool;

import org.jspecify.annotations.NullMarked;
