/** What {@code safca fleet serve} publishes: a cluster, as the MBeans of an agent, behind that agent's own listener. */
@NullMarked
package io.safca.console.fleet.serve;

import org.jspecify.annotations.NullMarked;
