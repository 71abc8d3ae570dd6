/** Reaches an agent by pid, JMX URL or Jolokia URL, and gives the same JSON by each route. */
@NullMarked
package io.safca.console.connection;

import org.jspecify.annotations.NullMarked;
