/** Keeps a loan from putting more of a pool's tasks at a {@code DataSource} than the pool alone could. */
@NullMarked
package io.safca.jdbc;

import org.jspecify.annotations.NullMarked;
