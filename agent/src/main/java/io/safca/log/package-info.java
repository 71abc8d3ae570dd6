/** Where the agent's log lines go. */
@NullMarked
package io.safca.log;

import org.jspecify.annotations.NullMarked;
