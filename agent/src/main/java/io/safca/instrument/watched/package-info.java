/** The JDK's executors that are measured and never staffed: {@code ForkJoinPool}, and thread-per-task. */
@NullMarked
package io.safca.instrument.watched;

import org.jspecify.annotations.NullMarked;
