/** The weaving of executors, and the adapters through which pools reach them. */
@NullMarked
package io.safca.instrument;

import org.jspecify.annotations.NullMarked;
