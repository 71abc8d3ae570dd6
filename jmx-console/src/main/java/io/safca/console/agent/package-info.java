/** One agent: finding its JVM, loading it there, and calling its MBeans. */
@NullMarked
package io.safca.console.agent;

import org.jspecify.annotations.NullMarked;
