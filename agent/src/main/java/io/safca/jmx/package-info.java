/** The edge that publishes the agent as MBeans. */
@NullMarked
package io.safca.jmx;

import org.jspecify.annotations.NullMarked;
