/** Where the agent's log lines go. */
@NullMarked
package io.safca.protocol.log;

import org.jspecify.annotations.NullMarked;
