/** Reads the agent's options and its configuration file, with the expressions and the policy jar that they name. */
@NullMarked
package io.safca.protocol.config;

import org.jspecify.annotations.NullMarked;
