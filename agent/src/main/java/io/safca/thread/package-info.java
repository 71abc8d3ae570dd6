/** The agent's own threads, and the means by which it reads and indexes the application's without running their code. */
@NullMarked
package io.safca.thread;

import org.jspecify.annotations.NullMarked;
