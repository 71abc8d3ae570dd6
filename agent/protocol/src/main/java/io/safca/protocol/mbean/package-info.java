/** The agent's MBeans as a client sees them: their names, attributes and operations. */
@NullMarked
package io.safca.protocol.mbean;

import org.jspecify.annotations.NullMarked;
