/** Starts the samples in JVMs of their own, and treats them as clients and operators do. */
@NullMarked
package io.safca.servers;

import org.jspecify.annotations.NullMarked;
