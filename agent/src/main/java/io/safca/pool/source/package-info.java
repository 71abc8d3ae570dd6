/** Recognises where a task comes from: a thread that listens on a socket, or a known server. */
@NullMarked
package io.safca.pool.source;

import org.jspecify.annotations.NullMarked;
