/** The executors whose tasks are first seen as they start: {@code ForkJoinPool}, and those with a thread for each task. */
@NullMarked
package io.safca.instrument.watched;

import org.jspecify.annotations.NullMarked;
