/** The architectures that a pool can be switched to. The one that it is built with, HSHA, is part of the pool itself. */
@NullMarked
package io.safca.pool.architecture;

import org.jspecify.annotations.NullMarked;
